"""`alarm calendar`, against a real daemon."""

import functools
import http.server
import threading

import pytest

from tests.harness.small_rota import ROTA, rings_at


@pytest.mark.usefixtures("afternoon")
def test_a_file_is_followed_changed_broken_and_removed(user):
    rota = user.write("rota.ics", ROTA)
    user.alarm("calendar", saying="No calendar is followed")
    user.alarm("calendar", "add", "missing.ics", expect=2, saying="no such file")
    flags = ("--before", "1h", "--match", "SHIFT", "--between", "4-10", "--first-of-day", "--game", "wordle")
    said = user.alarm("calendar", "add", "~/rota.ics", "--name", "Ward", *flags).stdout
    assert "1 h before each day's first event" in said
    assert [("Early shift" in said), ("Late shift" in said), ("Dentist" in said)] == [True, False, False]
    (calendar,) = user.json("calendar", "list")
    assert (rings_at(calendar), calendar["game"]) == (["05:30", "05:30"], "wordle")
    shown = user.alarm("show", "Ward").stdout
    assert str(rota) in shown and "1 h before each day's first event with 'SHIFT'" in shown

    rota.write_text(ROTA.replace("T063000", "T070000"))
    assert rings_at(user.json("calendar", "refresh", "ward")[0]) == ["06:00", "06:00"]
    rota.write_text("<html>Sign in</html>")
    assert "could not be read" in user.alarm("calendar", "refresh", expect=1).stderr
    assert rings_at(user.json("calendar", "refresh", expect=1)[0]) == ["06:00", "06:00"]
    user.alarm("list", saying="its calendar cannot be read")

    user.alarm("calendar", "remove", "Ward", saying="is removed")
    assert user.json("list") == []


def test_an_address_comes_from_stdin_and_is_never_shown(user):
    user.write("served/s3cret.ics", ROTA)
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=user.home / "served")
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/s3cret.ics"
        runs = [
            user.alarm("calendar", "add", "-", "--before", "1h", input=f"{address}\n", saying="Dentist"),
            user.alarm("calendar", "list", "--json"),
            user.alarm("show", "1", "--json", saying='"source": "http://127.0.0.1/'),
            user.alarm("calendar", address, expect=2),
            user.alarm("calendar", "add", "Rota", address, expect=2),
            user.alarm("calendar", "add", address.removeprefix("http://"), expect=2),
        ]
        server.shutdown()
    assert [run.args for run in runs if "s3cret" in run.stdout + run.stderr] == []


@pytest.mark.usefixtures("afternoon")
def test_following_or_importing_as_strict_says_what_that_means(user):
    user.write("rota.ics", ROTA)
    lines = user.alarm("add", "3:00", "--strict").stdout.splitlines()[1:]
    assert len(lines) == 2 and lines[0].startswith("Strict: ")
    flags = (str(user.home / "rota.ics"), "--before", "1h", "--strict")
    assert user.alarm("calendar", "add", *flags).stdout.splitlines()[-2:] == lines
    said = user.alarm("import", *flags).stdout
    assert said.splitlines()[-2:] == lines and said.count(lines[0]) == 1
    assert user.ask("import", path=flags[0], before="1h", options={"strict": True})["notes"] == []
