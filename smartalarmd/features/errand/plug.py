"""Plugs the errand into the daemon."""

from smartalarmd.features.errand import handlers  # noqa: F401
from smartalarmd.features.errand.service import Errand
from smartalarmd.runtime.feature import Feature, Host


def start(host: Host) -> Feature:
    errand = Errand(host.engine)
    return Feature(errand, check_game=errand.check_game, complete_ring=errand.supply)
