"""Plugs the dawn into the daemon."""

from smartalarmd.features.dawn.service import DawnLight
from smartalarmd.runtime.feature import Feature, Host


def start(host: Host) -> Feature:
    light = DawnLight(host)
    return Feature(observe=light.observe, close=light.close)
