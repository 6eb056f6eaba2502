"""The one place where features are plugged in."""

from smartalarmd.features.calendars import plug as calendars
from smartalarmd.features.dawn import plug as dawn
from smartalarmd.features.days_off import plug as days_off
from smartalarmd.features.decks import plug as decks
from smartalarmd.features.errand import plug as errand
from smartalarmd.features.evening import plug as evening
from smartalarmd.features.exchange import plug as exchange
from smartalarmd.features.hearing import plug as hearing
from smartalarmd.features.phone import plug as phone
from smartalarmd.features.voice import plug as voice
from smartalarmd.runtime.feature import Feature, Host


def start(host: Host) -> list[Feature]:
    plugs = days_off, exchange, calendars, errand, decks, phone, hearing, evening, dawn, voice
    return [plug.start(host) for plug in plugs]
