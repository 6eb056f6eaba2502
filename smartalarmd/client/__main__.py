"""Replaces a daemon of an earlier version.

It is a program of its own, because a ring's window is ended by the daemon that it would stop.
"""

import sys

from smartalarmd import __version__
from smartalarmd.client import launch
from smartalarmd.protocol import Refused, wire

try:
    # Another client may have been quicker.
    if (daemon := launch.running_daemon()) and wire.is_earlier(daemon.version, __version__):
        launch.stop_daemon(daemon.pid)
    launch.start_daemon()
except Refused as refusal:
    sys.exit(str(refusal))
