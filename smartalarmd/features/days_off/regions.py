"""The holidays of a country or region, from the `holidays` library."""

import inspect
from typing import Any

from smartalarmd.features.days_off import places
from smartalarmd.features.days_off.rules import Day
from smartalarmd.messages import NOTHING, Message, language, words
from smartalarmd.protocol import Refused

# The library counts these as public holidays, but the law gives no day off and many people work.
_WORKED_BY_MANY = {
    "NL": ("Good Friday", "Liberation Day"),
    "GB": ("Saint Andrew's Day", "Saint Andrew's Day (observed)"),
}
_US_TERRITORIES = ("AS", "GU", "MP", "PR", "UM", "VI")


def days(code: str, years: range) -> list[Day]:
    import holidays

    country, _, region = places.code_of(code).upper().replace("_", "-").partition("-")
    try:
        whole = holidays.country_holidays(country, language="en_US")
    except (NotImplementedError, TypeError):
        raise Refused("days_off.no_such_country", code=words.quoted(code)) from None
    exact = next((known for known in whole.subdivisions if known.upper() == region), None)
    if region and exact is None:
        suggestion = (
            Message("days_off.its_regions", regions=whole.subdivisions) if whole.subdivisions else NOTHING
        )
        raise Refused(
            "days_off.no_such_region", country=country, region=words.quoted(region), suggestion=suggestion
        )
    versions = {
        one: holidays.country_holidays(country, subdiv=exact, years=years, language=one)
        for one in (whole.default_language or "en_US", *whole.supported_languages, "en_US")
    }
    spoken = (one for one in versions if one.partition("_")[0] == language.current())
    shown = versions[next(spoken, "en_US")]
    # The library marks an estimate only in the name, which it translates, so the English one is judged.
    # Some countries, such as Saudi Arabia, mark it only when they are asked to.
    switches = [name for name in inspect.signature(type(whole)).parameters if name.endswith("show_estimated")]
    build: Any = type(whole)
    english = build(subdiv=exact, years=years, language="en_US", **dict.fromkeys(switches, True))
    is_us_state = whole.country == "US" and exact not in (None, *_US_TERRITORIES)

    found = []
    for day in sorted(shown):
        names, doubt = english.get_list(day), NOTHING
        if all("estimated" in name for name in names):
            doubt = Message("days_off.estimate")
        elif all(name in _WORKED_BY_MANY.get(whole.country, ()) for name in names):
            doubt = Message("days_off.many_work")
        elif is_us_state and day not in whole:
            doubt = Message("days_off.offices_only")
        own = shown.get_list(day)
        others = tuple(sorted({name for one in versions.values() for name in one.get_list(day)} - set(own)))
        found += [Day(day, name, code, "doubtful" if doubt else "off", doubt, others) for name in own]
    return found
