"""When each kind of shift rings."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, time, timedelta, tzinfo

from smartalarmd.core.alarms.records import Filters, Shift, ShiftRule
from smartalarmd.features.rota import titles
from smartalarmd.messages import Message, words
from smartalarmd.protocol import BadInput
from smartalarmd.text import times, values
from smartalarmd.text.typed import normalise, phrase
from smartalarmd.text.when import resolve

USUAL_LEAD = values.HOUR  # This is for hours that come with no reminder, as in a spreadsheet.
DAY_OFF, TURNED_OFF, NO_HOURS = Message("rota.day_off"), Message("rota.turned_off"), Message("rota.no_hours")
read_lead = values.span(0, 30 * 24 * values.HOUR)


def read_rules(typed: Iterable[str], old: Iterable[ShiftRule] = ()) -> tuple[ShiftRule, ...]:
    """The rules after those such as `early=90m`. With nothing after the equals sign, a rule is removed."""
    rules = {normalise(rule.words): rule for rule in old}
    for text in typed:
        name, equals, value = (part.strip() for part in text.rpartition("="))
        if not (equals and normalise(name)):
            raise BadInput("typed.bad_shift_rule", typed=words.quoted(text))
        rules.pop(normalise(name), None)
        if value:
            rules[normalise(name)] = read_rule(values.read_name(name), value)
    return tuple(rules.values())


def read_rule(name: str, typed: str) -> ShiftRule:
    value = phrase(typed)
    try:
        if value == "off":
            return ShiftRule(name)
        if re.search(r"[:.]\d\d($|\W)|\d ?[ap]\.?m|^\d{3,4}$|^(noon|midnight)$", value):
            return ShiftRule(name, at=(datetime.min + times.since_midnight(value)).time())
        return ShiftRule(name, before=read_lead(value.removesuffix(" before")))
    except BadInput:
        raise BadInput("typed.bad_shift_rule", typed=words.quoted(f"{name}={typed}")) from None


def write_rule(rule: ShiftRule) -> str:
    return f"{rule.at:%H:%M}" if rule.at else "off" if rule.before is None else values.write_span(rule.before)


def rule_for(title: str, rules: Iterable[ShiftRule]) -> ShiftRule | None:
    """The longest rule whose words are whole words of the title.

    A day off is a thing apart: a rule for "day" is not about "Day off", and one for "off" is not about
    "Kick-off".
    """
    text, is_off = normalise(title), titles.is_day_off(title)
    fitting = (
        rule
        for rule in rules
        if re.search(rf"(?<!\w){re.escape(normalise(rule.words))}(?!\w)", text)
        and (titles.is_day_off(rule.words) == is_off or normalise(rule.words) == text)
    )
    return max(fitting, key=lambda rule: len(rule.words), default=None)


def ruled(shift: Shift, filters: Filters, zone: tzinfo) -> Shift | Message:
    """The shift with its rings, or why it has none. With no rule and no lead, its reminders stay."""
    rule = rule_for(shift.title, filters.rules)
    if rule and rule.before is None and rule.at is None:
        return TURNED_OFF
    if not rule and titles.is_day_off(shift.title):
        return DAY_OFF
    lead = filters.before if not rule or rule.before is None else rule.before
    day = datetime.combine(datetime.fromtimestamp(shift.starts, zone).date(), time())
    if shift.is_all_day:
        hours = titles.hours(shift.title) if filters.reads_hours else None
        if not hours and rule and rule.at:
            start = datetime.combine(day, rule.at) - day
            hours = start, start + titles.USUAL_LENGTH
        if not hours:
            return NO_HOURS
        starts, ends = (resolve(day + offset, zone) for offset in hours)
        shift, lead = (
            replace(shift, starts=starts, ends=ends, is_all_day=False),
            USUAL_LEAD if lead is None else lead,
        )
    if rule and rule.at:
        # A shift that starts just after midnight rings the evening before. None rings after its start.
        near = (resolve(datetime.combine(day - timedelta(back), rule.at), zone) for back in (0, 1))
        on_the_day, the_day_before = near
        is_eve = shift.starts - the_day_before <= 12 * values.HOUR
        ring = on_the_day if on_the_day <= shift.starts else the_day_before if is_eve else None
        return replace(shift, rings=(round(ring or shift.starts - (USUAL_LEAD if lead is None else lead)),))
    return shift if lead is None else replace(shift, rings=(round(shift.starts - lead),))
