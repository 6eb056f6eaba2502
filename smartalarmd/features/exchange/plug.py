"""Plugs importing and exporting into the daemon."""

from smartalarmd.features.exchange import handlers  # noqa: F401
from smartalarmd.features.exchange.service import Renewer
from smartalarmd.runtime.feature import Feature, Host


def start(host: Host) -> Feature:
    renewer = Renewer(host.engine)
    return Feature(renewer, renewer.observe)
