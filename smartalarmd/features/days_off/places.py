"""The countries and regions of the `holidays` library, by the names that people know them by."""

import re
from collections import defaultdict

from smartalarmd.messages import Message, words
from smartalarmd.protocol import Refused
from smartalarmd.text import values
from smartalarmd.text.names import plain

# The library has a country's name in English and a region's in its own language. These are the others.
_OTHER_NAMES = {
    "AT": "Österreich, Autriche",
    "BE": "Belgien, Belgique, België, Bélgica",
    "CH": "Schweiz, Suisse, Svizzera, Suiza",
    "DE": "Deutschland, Allemagne, Alemania",
    "ES": "España, Spanien, Espagne",
    "FR": "Frankreich, Francia",
    "GB": "Great Britain, Britain, Großbritannien, Royaume-Uni, Reino Unido",
    "IT": "Italia, Italien, Italie",
    "LU": "Luxemburg, Luxemburgo",
    "NL": "Holland, Nederland, Niederlande, Pays-Bas, Países Bajos",
    "US": "United States of America, Vereinigte Staaten, États-Unis, Estados Unidos",
    "AT-2": "Carinthia",
    "AT-3": "Lower Austria",
    "AT-4": "Upper Austria",
    "AT-6": "Styria",
    "AT-7": "Tyrol",
    "AT-9": "Vienna",
    "CH-GE": "Geneva, Genf",
    "CH-LU": "Lucerne",
    "CH-SG": "St. Gallen",
    "DE-BY": "Bavaria",
    "DE-HE": "Hesse",
    "DE-MV": "Mecklenburg-Western Pomerania",
    "DE-NI": "Lower Saxony",
    "DE-NW": "North Rhine-Westphalia, NRW",
    "DE-RP": "Rhineland-Palatinate",
    "DE-SN": "Saxony",
    "DE-ST": "Saxony-Anhalt",
    "DE-TH": "Thuringia",
    "ES-AN": "Andalusia",
    "ES-CN": "Canary Islands",
    "ES-CT": "Catalonia",
    "ES-IB": "Balearic Islands",
    "ES-PV": "Basque Country",
    "ES-VC": "Valencia",
}


def code_of(typed: str) -> str:
    """A code stays as it is. A country's name outweighs a region's."""
    if named := re.fullmatch(r".* \(([A-Z]{2}(-.+)?)\)", typed):  # This is how the window's picker writes it.
        return named[1]
    if re.fullmatch(r"[A-Za-z]{2}([-_].+)?|[A-Z]{3}([-_].+)?", typed) and typed.upper() != "NRW":
        return typed
    wanted = _key(typed).removeprefix("the ")
    known = {code: [name] for code, name in _countries().items()}
    for with_regions in (False, True):  # To know the regions, every country has to be loaded.
        if with_regions:
            known |= {code: names for country in list(known) for code, names in _regions(country).items()}
        for code in known.keys() & _OTHER_NAMES.keys():
            known[code] = [*known[code], *_OTHER_NAMES[code].split(", ")]
        if fitting := [code for code, names in known.items() if wanted in map(_key, names)]:
            if len(fitting) > 1:
                raise Refused("days_off.several_places", typed=words.quoted(typed), codes=fitting)
            return fitting[0]
    if len(typed) == 3:
        return typed
    suggestion = values.nearest(typed, [name for names in known.values() for name in names])
    raise Refused("days_off.no_such_place", typed=words.quoted(typed), suggestion=suggestion)


def every() -> dict[str, str]:
    """The words for each place in a list to search in, by what the setting should say for it."""
    found = {}
    for country, name in _countries().items():
        found[f"{name} ({country})"] = _with_others(country, name)
        for code, names in _regions(country).items():
            found[f"{names[0].replace('/', ' ')} ({code})"] = f"{name}: {_with_others(code, names[0])}"
    return found


def note_on_regions(typed: str) -> Message | None:
    """A whole country has only the days that all of its regions share."""
    import holidays

    code = code_of(typed).upper()
    regions = _regions(holidays.country_holidays(code).country) if code.isalpha() else {}
    named = [names[0] for names in regions.values()]
    return Message("days_off.has_regions", place=typed, regions=named) if named else None


def _with_others(code: str, name: str) -> str:
    return f"{name} ({_OTHER_NAMES[code]})" if code in _OTHER_NAMES else name


def _countries() -> dict[str, str]:
    from holidays.registry import COUNTRIES

    return {
        names[1]: key.replace("_", " ").title().replace(" And ", " and ") for key, names in COUNTRIES.items()
    }


def _regions(country: str) -> dict[str, list[str]]:
    import holidays

    whole, names = holidays.country_holidays(country), defaultdict(list)
    for alias, region in whole.subdivisions_aliases.items():
        if len(alias) > 2:
            names[region].append(alias)
    return {f"{country}-{one}": names[one] or [f"{country}-{one}"] for one in whole.subdivisions}


def _key(name: str) -> str:
    return " ".join(re.sub(r"\W", " ", plain(name)).split())
