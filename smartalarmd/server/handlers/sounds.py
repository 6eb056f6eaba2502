"""Listing and previewing sounds."""

from dataclasses import replace

from smartalarmd import platform
from smartalarmd.core.advance import new_ring
from smartalarmd.core.ring.state import Member
from smartalarmd.messages import words
from smartalarmd.protocol import Refused, queries, replies, requests
from smartalarmd.server.context import Context
from smartalarmd.sound import tones
from smartalarmd.text import values


@queries.Sounds.handler
async def sounds(context: Context, request: queries.Sounds) -> replies.Sounds:
    _, found = await platform.audio().find_mixer(context.desktop.session.for_sound())
    outputs = [
        replies.Output(
            name=words.printable(one.name),
            description=words.printable(one.description),
            default=one.is_default,
            headphones=one.is_headphones,
        )
        for one in found
    ]
    return {"sounds": list(tones.NAMES), "outputs": outputs}


@requests.Preview.handler
async def preview(context: Context, request: requests.Preview) -> None:
    seconds = values.whole(1, 600)(request.seconds)
    chosen, engine = await context.read_options(request.options), context.engine
    if engine.ring:
        raise Refused("ring.no_preview")
    options = replace(replace(engine.config().defaults, **chosen), fade=0, escalate=None, ring=seconds)
    now = engine.clock.now()
    ring = new_ring(Member(None, "", "", now), options, now, engine.ring_inputs())
    context.peer.on_close.append(lambda: engine.end_preview(ring))
    engine.begin_preview(ring)
