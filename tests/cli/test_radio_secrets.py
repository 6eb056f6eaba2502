"""A radio's password stays secret, and what a server or a playlist says stays text."""

import json

import pytest

from smartalarmd.sound.address import lacks_secret, shown
from tests.harness import wait_for
from tests.harness.music import Radio, record


@pytest.mark.parametrize(
    ("sound", "expected"),
    [
        ("https://sam:s3@cret@radio.example/live", "https://…@radio.example/live"),
        ("http://radio.example/live?sid=1&listen_key=s3cret", "http://radio.example/live?sid=1&listen_key=…"),
        ("http://radio.example/live?0123456789abcdef", "http://radio.example/live?…"),
        ("http://radio.example/@live?sid=1", "http://radio.example/@live?sid=1"),
    ],
)
def test_only_the_secret_is_hidden(sound, expected):
    assert (shown(sound), lacks_secret(expected)) == (expected, sound != expected)


@pytest.mark.long
def test_the_password_is_shown_nowhere(user, tmp_path):
    user.run_at_pythons_start(f"print(sys.orig_argv, file=open('{user.root}/commands', 'a'))")
    with Radio(record(tmp_path / "music.mp3").read_bytes()) as radio:
        address = radio.address.replace("//", "//sam:s3cret@") + "/live"
        said = [user.alarm("add", "in 13h", "--sound", "-", input=address)]
        exported = user.write("alarms.json", user.alarm("export").stdout)
        user.alarm("import", exported)
        user.alarm("edit", "1", "--sound", user.json("show", "1")["sound"])  # It is still the whole address.
    commands = (("show", "1"), ("list", "--json"), ("doctor",), ("export",))
    said += [user.alarm(*command, expect=None) for command in commands]
    said.append(user.alarm("test", "--sound", "-", input=address, expect=2))
    everything = "".join(one.stdout + one.stderr for one in said) + (user.root / "commands").read_text()
    assert "//…@127.0.0.1" in everything and "s3cret" not in everything
    assert b"s3cret" in (user.data / "alarms.db").read_bytes()
    elsewhere = {"XDG_DATA_HOME": str(user.home / "other")}
    user.alarm("import", exported, env=elsewhere, saying="plays a built-in tone")
    assert json.loads(user.alarm("list", "--json", env=elsewhere).stdout)[0]["sound"] == "sunrise"


def test_the_log_has_no_password(user, audio, tmp_path):
    with Radio(record(tmp_path / "music.mp3").read_bytes()) as radio:
        user.add("in 13h", "--sound", radio.address.replace("//", "//sam:s3cret@") + "/live")
    user.ask("edit", alarm=1, when="+1s")
    wait_for(lambda: "built-in tone plays" in user.logs(), "the complaint")
    assert "s3cret" not in user.logs()


def test_escape_codes_do_not_reach_the_terminal(user):
    playlist = user.write("list.m3u", "\x1b]0;title\x07\x9b2J.mp3\n")
    complaint = user.alarm("add", "in 13h", "--sound", playlist, expect=2).stderr
    assert r"\x1b]0;title\x07\x9b2J" in complaint and complaint.strip().isprintable()
