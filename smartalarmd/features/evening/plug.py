"""Plugs the bedtime and the early offer into the daemon."""

from smartalarmd.features.evening.bedtime import Bedtime
from smartalarmd.features.evening.early import EarlyOffer
from smartalarmd.runtime.engine import Update
from smartalarmd.runtime.feature import Feature, Host


def start(host: Host) -> Feature:
    bedtime, offer = Bedtime(host), EarlyOffer(host)

    def observe(update: Update) -> None:
        bedtime.observe(update)
        offer.observe(update)

    return Feature(observe=observe)
