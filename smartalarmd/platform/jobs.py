"""The one way to have a worker do a job, which keeps heavy libraries and slow paths out of the daemon.

A job is a function, named as `module:function`. Its arguments and its result travel as JSON, on pipes where
`ps` cannot see them, and a refusal is raised again on this side. `workers/__main__.py` is the other end.
"""

from typing import Any

from smartalarmd.platform import commands, process
from smartalarmd.protocol import Refused, wire
from smartalarmd.storage import codec


def command(job: str, seconds: float) -> list[str]:
    return commands.python("smartalarmd.workers", job, str(seconds))


async def run(job: str, seconds: float, /, **arguments: object) -> Any:
    """The job's result as JSON. Whatever goes wrong is raised as Refused."""
    try:
        printed = await process.output(
            command(job, seconds), None, seconds, wire.encode(codec.encode(arguments))
        )
        return wire.result_of(wire.decode(printed))
    except process.TimedOut:
        raise Refused("service.worker_hangs", seconds=seconds) from None
    except (process.Failed, ValueError) as failure:
        raise Refused("service.worker_failed", failure=failure) from None
