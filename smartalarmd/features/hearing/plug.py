"""Plugs the hearing into the daemon."""

from smartalarmd.features.hearing.service import Hearing
from smartalarmd.protocol import replies, requests
from smartalarmd.runtime.feature import Feature, Host
from smartalarmd.server.context import Context


def start(host: Host) -> Feature:
    hearing = Hearing(host.engine, host.desktop)
    return Feature(hearing, hearing.observe)


@requests.Listen.handler
async def listen(context: Context, request: requests.Listen) -> replies.Finding:
    return await context.service(Hearing).examine()
