"""`alarm status --watch`."""

import json

from tests.harness.terminal import Terminal


def test_watching_follows_changes_and_outlives_the_daemon(linux, user):
    watch = Terminal(user, "status", "--watch", "--json")
    watch.expect('"down"')
    user.add("+1s")
    assert json.loads(watch.expect('"ringing"'))["alarm"] == 1
    user.kill_daemon()
    watch.expect('"down"')
    user.alarm("snooze")
    watch.expect('"snoozed"')
    assert all(line != following for line, following in zip(watch.seen, watch.seen[1:], strict=False))
