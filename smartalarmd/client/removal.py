"""The system's package runs this as each user before it is removed.

It leaves another installation's alone.
"""

import contextlib
import os
import sys

from smartalarmd import client, platform
from smartalarmd.client import service
from smartalarmd.platform.interface.service import Setup
from smartalarmd.protocol import Refused, queries

setup = None
with contextlib.suppress(Refused, ValueError):
    setup = platform.service().setup()
if setup is None and (daemon := client.ask_if_running(queries.Ping())):
    setup = Setup.own()._replace(python=daemon["python"])
if setup and setup.has_our_python:
    os.environ["XDG_DATA_HOME"] = os.path.dirname(setup.data_dir)
    os.environ["XDG_CONFIG_HOME"] = os.path.dirname(os.path.dirname(setup.config_file))
    try:
        service.leave_no_trace(platform.service())
    except Refused as refusal:
        sys.exit(str(refusal))
