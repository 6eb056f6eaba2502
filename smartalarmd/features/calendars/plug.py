"""Plugs followed calendars into the daemon."""

from smartalarmd.features.calendars import handlers  # noqa: F401
from smartalarmd.features.calendars.check import CalendarChecks
from smartalarmd.features.calendars.service import Follower
from smartalarmd.runtime.feature import Feature, Host


def start(host: Host) -> Feature:
    follower, checks = Follower(host.engine, host.announce), CalendarChecks(host.engine)
    return Feature(follower, follower.observe, checks=(checks.calendars, checks.calendar_end))
