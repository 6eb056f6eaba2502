"""Plugs days off into the daemon."""

from smartalarmd.features.days_off import handlers  # noqa: F401
from smartalarmd.features.days_off.check import DaysOffCheck
from smartalarmd.features.days_off.service import DayFinder
from smartalarmd.runtime.feature import Feature, Host


def start(host: Host) -> Feature:
    finder = DayFinder(host.engine, host.announce)
    checks = (DaysOffCheck(host.engine, finder).days_off,)
    return Feature(finder, finder.observe, finder.catch_up, checks, quick_checks=checks)
