"""A rota on a server changes, breaks and comes back, and the right ring is heard."""

import json
import time
from pathlib import Path

from tests.harness import wait_for
from tests.harness.rota import SECRET, Rota

HOUR = 3600


def test_a_rota_changes_breaks_and_is_restored_and_the_right_ring_is_heard(user, clock, audio):
    def titles():
        return [ring["name"] for ring in user.ask("next")]

    def finding():
        return next(one for one in user.ask("doctor") if one["check"] == "calendars")

    now = int(time.time())
    with Rota() as rota:
        rota.publish(("Early", now + 2 * HOUR))
        user.ask("add_calendar", source=rota.address, before="1h", options={"fade": "0"})
        assert titles() == ["Early"]

        rota.publish(("Late", now + 4 * HOUR))
        clock.skip(16 * 60)
        wait_for(lambda: titles() == ["Late"], "the change, with nobody asking for it")

        rota.body = b"<html>Sign in</html>"
        (broken,) = user.ask("refresh_calendars")
        assert broken["problem"] and titles() == ["Late"]
        assert not (found := finding())["ok"] and " ago." in found["detail"]

        rota.publish(("Middle", now + 3 * HOUR))
        user.kill_daemon()
        user.start_daemon()
        wait_for(lambda: titles() == ["Middle"], "the restored rota")
        assert audio.ears.is_silent()

        # The server now hangs, and the ring does not wait for it.
        rota.is_open.clear()
        clock.skip_to(now + 2 * HOUR - 20)
        (worker,) = wait_for(lambda: user.processes("calendars.worker"), "a last look at the rota")
        arguments = Path(f"/proc/{worker}/cmdline").read_text()
        clock.skip_to(now + 2 * HOUR - 1)
        audio.ears.wait_for_sound()
        assert user.status()["name"] == "Middle" and user.outcomes() == []
        assert SECRET not in user.logs() + arguments + json.dumps([broken, found])
        assert (user.data / "alarms.db").stat().st_mode & 0o077 == 0
