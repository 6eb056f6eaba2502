"""The test that suspends the machine, to see whether it wakes by itself."""

import json
import subprocess

from smartalarm_home.models.findings import cause_in
from smartalarmd.platform import commands
from smartalarmd.protocol import Refused
from smartalarmd.protocol.replies import Finding


def run() -> Finding:
    """Call this only when the user has agreed, because it answers the command's own question with yes."""
    done = subprocess.run(
        commands.python("smartalarm_cli", "doctor", "--wake-test", "--json"),
        input="y\n",
        capture_output=True,
        text=True,
        errors="replace",
        start_new_session=True,  # Then nothing can wait for a password in a terminal that nobody sees.
    )
    try:
        finding: Finding = json.loads(done.stdout)[0]
    except (ValueError, LookupError):
        if "sudo" in done.stderr:
            raise Refused("It needs an administrator's password, which this window cannot ask for.") from None
        raise Refused(cause_in(done.stderr) or "The computer would not go to sleep.") from None
    return finding
