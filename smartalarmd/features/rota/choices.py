"""Reads what the user chooses about a rota, for a followed calendar and an import alike."""

from dataclasses import replace
from datetime import date
from typing import Any

from smartalarmd.core.alarms.records import Filters
from smartalarmd.features.rota import days, rules
from smartalarmd.protocol import BadInput, requests
from smartalarmd.text import values

_MOST_VALUES = 100


def each(given: str | list[str] | None) -> list[str]:
    texts = [given] if isinstance(given, str) else given or []
    if len(texts) > _MOST_VALUES:
        raise BadInput("calendars.too_many_filters", most_filters=_MOST_VALUES)
    return list(map(values.text, texts))


def with_choices(old: Filters, request: "requests.AboutRota[Any]", today: date) -> Filters:
    """What the request leaves out stays as it was, and "off" clears it."""
    sheet, before = old.sheet, old.before
    if request.before is not None:
        before = None if request.before == "off" else rules.read_lead(request.before)
    if request.person is not None:
        sheet = replace(sheet, person=values.read_name(request.person))
    if request.month is not None:
        sheet = replace(
            sheet, month=None if request.month == "off" else days.read_month(request.month, today)
        )
    if request.date_order is not None:
        if request.date_order.lower() not in ("dmy", "mdy"):
            raise BadInput("typed.bad_date_order")
        sheet = replace(sheet, order=request.date_order.lower())
    shifts = rules.read_rules(each(request.shifts), old.rules)
    each([rule.words for rule in shifts])
    return replace(old, before=before, rules=shifts, sheet=sheet, reads_hours=True)
