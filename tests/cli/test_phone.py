"""`alarm phone`, against a real ntfy server. No test agrees to a topic on ntfy.sh."""

import json
import re

import pytest
import segno

from smartalarm_cli import qr
from smartalarmd.features.phone.steps import subscribe_link
from tests.harness.terminal import Terminal

LINK = "ntfy://ntfy.sh/alarm-0123456789abcdef01234567"


def squares(lines):
    """What a dark terminal shows, as rows in which 1 is a dark square."""
    rows = []
    for line in lines:
        if colors := re.findall(r"\x1b\[48;5;(\d+)m  ", line):
            rows.append([int(color == "16") for color in colors])
        else:
            plain = re.sub(r"\x1b\[.*?m", "", line)
            is_ink_dark = line.startswith("\x1b[38;5;16;48;5;231m")
            rows += [[int((char in inked) == is_ink_dark) for char in plain] for inked in ("█▀", "█▄")]
    return rows


def code_of(link):
    return [list(row) for row in segno.make_qr(link, error="l").matrix_iter(border=4)]


@pytest.mark.parametrize(("has_color", "has_blocks"), [(True, True), (True, False), (False, True)])
def test_the_code_is_dark_on_light_and_fits(has_color, has_blocks):
    lines = qr.draw(LINK, 80, has_color, has_blocks)
    wanted = code_of(LINK)
    assert squares(lines)[: len(wanted)] == wanted
    assert all(len(re.sub(r"\x1b\[.*?m", "", line)) <= 80 for line in lines)
    assert all(("\x1b" in line) == has_color and (has_blocks or line.isascii()) for line in lines)
    assert qr.draw(LINK, 30, has_color, has_blocks) == []


@pytest.mark.parametrize(
    ("address", "link"),
    [
        ("https://ntfy.sh/topic", "ntfy://ntfy.sh/topic"),
        ("http://me:secret@pi.local:8080/topic", "ntfy://pi.local:8080/topic?secure=false"),
    ],
)
def test_the_code_holds_the_link_that_the_android_app_opens(address, link):
    assert subscribe_link(address) == link


def test_with_no_url_it_says_what_would_leave_and_needs_a_yes(user):
    refusal = user.alarm("phone", "setup", expect=1, saying="Add --yes")
    assert "wake-up times" in refusal.stderr and refusal.stdout == ""
    asked = Terminal(user, "phone", "setup", is_typed_at=True)
    asked.expect("IP address")
    asked.send("n")
    asked.expect("Nothing was sent")
    assert asked.exit_code() == 1
    user.alarm("phone", "setup", "", expect=2, saying="The URL is empty")
    user.alarm("phone", saying="No phone is set up")


@pytest.mark.long
def test_from_setting_up_to_turning_off(user, ntfy):
    token = ntfy.require_token()
    due = user.add("in 8h")
    user.alarm("show", "1", saying="on, but no phone is set up")
    text = user.alarm("phone", "setup", ntfy.url, "--token", "-", input=f"{token}\n").stdout
    assert all(part in text for part in (ntfy.url, "Do Not Disturb", "iPhone", "needs a login", "is covered"))
    assert token not in text and max(map(len, text.splitlines())) <= 80
    wanted = code_of(subscribe_link(ntfy.url))
    assert squares(line for line in text.splitlines() if line.startswith("█"))[: len(wanted)] == wanted
    ntfy.wait_for_times(due + 120)

    again = user.alarm("phone", "setup", env={"PYTHONIOENCODING": "ascii"}, saying="Its topic is kept").stdout
    assert ntfy.url in again and "needs UTF-8" in again
    status, as_json = user.alarm("phone", "status").stdout, user.alarm("--json", "phone").stdout
    assert "is covered" in status and json.loads(as_json)["covered"]
    assert "s3cret" not in status + as_json
    user.alarm("phone", "status", "--address", saying=ntfy.url)

    user.alarm("phone", "test")
    assert ntfy.delivered()[-1]["priority"] == 5
    ntfy.stop()
    outcome = user.alarm("phone", "off")
    assert "may still ring" in " ".join(outcome.stderr.split()) and "cancelled" not in outcome.stdout


def test_the_guide_sets_the_phone_up_once(linux, user, ntfy):
    user.mock("systemctl", "exit 1")
    answers = f"n\nn\nn\ny\n{ntfy.url} mistyped\ny\n{ntfy.url}\ny\n"
    user.alarm("setup", input=answers, expect=None, saying="should sound now")
    assert ntfy.delivered()[-1]["priority"] == 5
    user.alarm("setup", input="n\nn\nn\n", expect=None, saying="Done already: the phone is a backup")
