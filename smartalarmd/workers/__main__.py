"""Does one job for `platform/jobs.py`. The arguments are the job's name and its limit in seconds."""

import gc
import json
import os
import pkgutil
import sys
import threading
import warnings
from typing import get_type_hints

from smartalarmd.protocol import Json, Refused, wire
from smartalarmd.storage import codec


def _reply(job: str) -> Json:
    function = pkgutil.resolve_name(job)
    try:
        hints = get_type_hints(function)
        arguments = {name: codec.decode(hints[name], value) for name, value in json.load(sys.stdin).items()}
        return {"ok": True, "result": codec.encode(function(**arguments))}
    except Refused as refusal:
        return wire.failure(refusal)
    except Exception as error:  # Its text might quote a secret, such as an address.
        return wire.failure(Refused("service.worker_failed", failure=type(error).__name__))


# A daemon that was killed can no longer end its worker.
threading.Timer(float(sys.argv[2]) + 2, os._exit, [1]).start()
gc.set_threshold(200_000)  # Frequent collections among thousands of events would only slow the work.
warnings.simplefilter("ignore")
try:
    sys.stdout.buffer.write(wire.encode(_reply(sys.argv[1])))
    sys.stdout.flush()
except ImportError as error:
    print(error, file=sys.stderr, flush=True)
    os._exit(1)
finally:
    os._exit(0)  # A normal exit would wait for the timer, and for any thread that waits for a radio.
