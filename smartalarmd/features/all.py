"""The one place where features are plugged in."""

from smartalarmd.features.calendars import plug as calendars
from smartalarmd.features.days_off import plug as days_off
from smartalarmd.features.errand import plug as errand
from smartalarmd.features.exchange import plug as exchange
from smartalarmd.features.phone import plug as phone
from smartalarmd.runtime.feature import Feature, Host


def start(host: Host) -> list[Feature]:
    return [plug.start(host) for plug in (days_off, exchange, calendars, errand, phone)]
