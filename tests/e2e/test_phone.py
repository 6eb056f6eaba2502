"""The phone as a backup, against a real ntfy server. tests/daemon has the rules."""

import http.server
import json
import socket
import stat
import threading
import time
from datetime import datetime, timedelta

import pytest

from tests.harness import wait_for
from tests.harness.clock import SkippingClock

pytestmark = pytest.mark.usefixtures("spare_workers")


def set_up(user, url, **arguments):
    return user.ask("set_up_phone", url=url, **arguments)


def refusal(user, command, **arguments):
    user.ask("ping")
    reply = user._reply(command, **arguments)
    assert not reply["ok"]
    return reply["error"]["message"]


def win(user):
    user.ask("won", ticket=user.ask("ring")["ticket"])


def phone_finding(user):
    return next(finding for finding in user.ask("doctor") if finding["check"] == "phone")


@pytest.mark.long
def test_the_phone_goes_off_though_the_daemon_is_dead(user, ntfy):
    user.configure('phone_after = "1s"')
    set_up(user, ntfy.url)
    due = user.add("+15s", "--name", "Flight")
    wait_for(lambda: user.ask("phone")["covered"], "the message to be held")
    user.kill_daemon()
    assert time.time() < due

    [message] = wait_for(ntfy.delivered, "the message", seconds=60)
    assert message["priority"] == 5
    assert due < message["time"] <= due + 12  # The server takes nothing that is less than 10 s ahead.
    assert "Flight" not in json.dumps(message)
    assert user.status()["state"] == "down"


def test_the_server_follows_the_alarms(user, ntfy):
    due = user.add("+2h", "--name", "Café")
    user.add("+3h", "--phone", "off")
    user.ask("timer", span="4h")
    assert set_up(user, ntfy.url)["address"] == ntfy.url
    ntfy.wait_for_times(due + 120)
    assert phone_finding(user)["ok"]

    user.configure("phone_names = true")
    user.alarm("config", "set", "phone_after", "5m")
    ntfy.wait_for_times(due + 300)
    assert ntfy.scheduled()[0]["message"].startswith("Café: ")

    user.ask("off", alarm=1)
    ntfy.wait_for_times()
    assert user.ask("phone")["cover"] == "left_out"
    user.ask("undo")
    ntfy.wait_for_times(due + 300)

    other = f"{ntfy.url}-2"
    set_up(user, other)
    ntfy.wait_for_times()
    wait_for(lambda: ntfy.scheduled(other), "the message on the new topic")
    user.ask("phone_off")
    wait_for(lambda: not ntfy.scheduled(other), "its cancellation")
    assert not ntfy.delivered()


def test_a_snooze_moves_it_the_check_has_its_own_and_the_answer_cancels_it(user, ntfy, clock):
    set_up(user, ntfy.url)
    user.add("+1s", "--check", "20m")
    user.wait_until("ringing")
    user.ask("snooze")
    wait_for(lambda: [one for one in ntfy.scheduled() if one["time"] > time.time() + 300], "the move")
    win(user)
    wait_for(lambda: ["awake check" in one["message"] for one in ntfy.scheduled()] == [True], "the check's")
    assert ntfy.scheduled()[0]["time"] == pytest.approx(user.ask("ring")["until"] + 120, abs=1)
    clock.skip_to(user.ask("ring")["until"])
    user.wait_until("checking")
    wait_for(lambda: user.ask("ring")["phase"] == "asking", "the check")
    user.ask("confirm")
    ntfy.wait_for_times()


@pytest.mark.long
def test_a_server_that_stores_in_batches_is_taken_and_misses_nothing(user, ntfy):
    ntfy.stop()
    ntfy.start(cache_batch_size=100, cache_batch_timeout="2s")
    set_up(user, ntfy.url)
    # Each change follows the last at once, while the server has taken a message and not yet stored it.
    user.add("+2h")
    for change in ({"when": "+3h"}, {"options": {"phone": "off"}}):
        wait_for(lambda: user.ask("phone")["covered"], "the message to be taken")
        user.ask("edit", alarm=1, **change)
    due = user.add("+4h")
    ntfy.wait_for_times(due + 120)  # It is stored after the others, so they cannot be yet to come.


def test_a_stuck_snooze_and_win_are_told_in_the_terminal(linux, user, ntfy):
    user.configure('phone_after = "30m"')
    set_up(user, ntfy.url)
    user.add("+1s", "--game", "none")
    user.wait_until("ringing")
    wait_for(lambda: user.ask("phone")["covered"], "the message to be held")
    assert "not over yet" in refusal(user, "phone_off")
    ntfy.stop()
    user.ask("snooze")
    wait_for(lambda: "phone may still ring" in user.alarm("status").stdout, "the warning")
    assert "may go off early" in user.ask("phone")["detail"]
    assert "phone may still ring" in " ".join(user.alarm("dismiss").stderr.split())


def test_a_report_finds_a_message_that_the_server_has_lost(linux, user, ntfy, clock):
    set_up(user, ntfy.url)
    due = user.add("+2h")
    ntfy.wait_for_times(due + 120)
    clock.skip(5)
    user.ask("phone")
    wait_for(lambda: not user.processes("phone.worker"), "the daemon to come to rest")
    ntfy.forget_everything()
    clock.skip(61)
    wait_for(lambda: user.ask("phone") and ntfy.scheduled(), "the message to be sent again")


def test_an_app_that_was_offline_still_gets_the_message(user, ntfy):
    set_up(user, ntfy.url)
    due = user.add("+2h")
    ntfy.wait_for_times(due + 120)
    user.alarm("phone", "test")
    wait_for(lambda: ntfy.catching_up(ntfy.last_event()) == [due + 120], "the message after a test")

    sooner = user.add("+1h")
    ntfy.wait_for_times(sooner + 120, due + 120)
    user.ask("delete", alarm=2)
    ntfy.wait_for_times(due + 120)
    wait_for(lambda: ntfy.catching_up(ntfy.last_event()) == [due + 120], "the message after a cancellation")


@pytest.mark.long
def test_a_delivered_message_is_left_alone(user, ntfy):
    user.configure('phone_after = "1s"')
    set_up(user, ntfy.url)
    user.add("+1s")
    [message] = wait_for(ntfy.delivered, "the message", seconds=60)
    win(user)
    later = user.add("+2h")  # Orders go soonest first, so a cancellation would come before this message.
    ntfy.wait_for_times(later + 1)
    assert ntfy.last_event() == message["id"]


def test_a_slow_clock_does_not_set_the_phone_off_early(user, ntfy):
    SkippingClock(user, datetime.now() - timedelta(minutes=3))
    set_up(user, ntfy.url)
    user.ask("add", when="+2h")
    due = datetime.fromisoformat(user.status()["next"]).timestamp()
    wait_for(lambda: [abs(one["time"] - due - 300) <= 2 for one in ntfy.scheduled()] == [True], "the message")
    assert "slow, by the server's" in user.ask("phone")["detail"]


def test_a_missed_ring_keeps_its_message(user, ntfy):
    set_up(user, ntfy.url)
    due = user.add("+1s", "--ring", "1s", "--retries", "0")
    wait_for(lambda: user.outcomes() == ["missed"], "the miss")
    later = user.add("+2h")  # Orders go soonest first, so a wrong cancellation would come before this one's.
    ntfy.wait_for_times(due + 120, later + 120)


def test_a_stuck_cancellation_is_told_and_is_made_after_a_restart(user, screen, ntfy):
    user.configure('phone_after = "30m"')
    set_up(user, ntfy.url)
    user.add("+1s")
    wait_for(lambda: user.ask("phone")["covered"], "the message to be held")
    ntfy.stop()
    screen.win_math()
    screen.wait_for_notice("your phone may still ring")
    screen.wait_for_title("phone may still ring")
    assert phone_finding(user)["code"] == "uncancelled"

    user.kill_daemon()
    ntfy.start()
    assert ntfy.scheduled()
    user.ask("ping")
    ntfy.wait_for_times()


def test_what_could_not_be_sent_or_was_lost_is_sent_again(user, ntfy):
    set_up(user, ntfy.url)
    ntfy.stop()
    due = user.add("+2h")
    wait_for(lambda: user.ask("phone")["cover"] == "failed", "the failure")
    finding = phone_finding(user)
    assert (finding["ok"], finding["fatal"]) == (False, False)
    assert "could not be reached" in finding["detail"]
    ntfy.start()
    ntfy.wait_for_times(due + 120)

    wait_for(lambda: user.ask("phone")["covered"], "the confirmation")
    user.kill_daemon()
    ntfy.forget_everything()
    user.ask("ping")
    ntfy.wait_for_times(due + 120)


def test_a_server_that_hangs_holds_up_no_command_and_no_ring(user, audio, ntfy):
    user.add("+2h")
    set_up(user, ntfy.url)
    wait_for(lambda: user.ask("phone")["covered"], "the message to be held")
    ntfy.stop()
    host, port = ntfy.host.split(":")
    with socket.create_server((host, int(port))) as silent:
        user.add("+1s")
        silent.settimeout(30)
        with silent.accept()[0]:
            audio.ears.wait_for_sound()
            win(user)
            assert user.outcomes() == ["won"]
            assert user.ask("phone")["uncancelled"]  # The server may have taken the request.


def test_the_topic_and_the_token_stay_secret(user, ntfy):
    token = ntfy.require_token()
    said = [refusal(user, "set_up_phone", url=ntfy.url)]
    assert "token" in said[0]
    assert set_up(user, ntfy.url, access_token=token)["has_token"]
    ntfy.wait_for_times(user.add("+2h") + 120)
    user.ask("test_phone")
    assert [message["priority"] for message in ntfy.delivered()] == [5]

    ntfy.stop()
    user.ask("off", alarm=1)
    wait_for(lambda: "could not be reached" in user.logs(), "the failure in the log")
    said += [user.logs(), refusal(user, "test_phone"), user.ask("export", format="ics")]
    said += [json.dumps(user.ask(command)) for command in ("export", "phone", "doctor", "list")]
    assert "s3cret" not in "".join(said)
    files = (file for file in user.home.rglob("*") if file.is_file() and "ntfy" not in file.parts)
    holders = [file for file in files if b"s3cret" in file.read_bytes()]
    assert holders
    assert {stat.S_IMODE(file.stat().st_mode) for file in holders} == {0o600}


class OldServer(http.server.BaseHTTPRequestHandler):
    """It accepts every request, as ntfy did before 2.16, and does only what `server.can` lists."""

    def do_POST(self):
        text = self.rfile.read(int(self.headers["Content-Length"])).decode()
        if "replace" in self.server.can:
            self.server.held.clear()
        if "hold" in self.server.can:
            self.server.held.append({"event": "message", "time": 0, "message": text})
        self.answer([{}])

    def do_DELETE(self):
        self.answer([{}])

    def do_GET(self):
        self.answer(self.server.held)

    def answer(self, objects):
        self.send_response(301 if "redirect" in self.server.can else 200)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        lines = ["<html>"] if "html" in self.server.can else map(json.dumps, objects)
        self.wfile.write("".join(f"{line}\n" for line in lines).encode())

    def log_message(self, *_):
        pass


@pytest.mark.long
def test_setup_refuses_a_server_that_cannot_do_the_job(user):
    faults = {
        "hold": "cannot replace",
        "hold replace": "cannot cancel",
        "": "does not hold",
        "html": "did not answer as an ntfy server",
        "redirect": "points to another address",
    }
    with http.server.HTTPServer(("127.0.0.1", 0), OldServer) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            for server.can, cause in faults.items():
                server.held = []
                assert cause in refusal(user, "set_up_phone", url=f"http://127.0.0.1:{server.server_port}/t")
        finally:
            server.shutdown()
    assert not user.ask("phone")["enabled"]


def test_a_retry_does_not_set_the_phone_up_again_and_undo_does(user, ntfy):
    set_up(user, ntfy.url, token="once")
    user.ask("phone_off")
    assert not set_up(user, ntfy.url, token="once")["enabled"]
    user.ask("undo")
    assert user.ask("phone")["enabled"]


def test_a_lock_keeps_the_topic_and_the_wait(user, ntfy, clock):
    set_up(user, ntfy.url)
    due = user.add("+2h", "--lock", "8h")
    ntfy.wait_for_times(due + 120)
    wait_for(lambda: not user.processes("phone.worker"), "the worker")
    clock.skip(400)
    assert "locked" in refusal(user, "set_up_phone", url=f"{ntfy.url}-other")
    for setting in ("phone_after 1h", "wake false", "keep_awake false", "late_limit 1s"):
        user.alarm("config", "set", *setting.split(), expect=1, saying="would weaken")
    user.alarm("config", "set", "late_limit", "2h")
    user.configure('phone_after = "1h"\nphone_names = true')
    user.ask("name", alarm=1, name="Flight")
    [message] = wait_for(lambda: [one for one in ntfy.scheduled() if "Flight" in one["message"]], "the name")
    assert message["time"] == due + 120


def test_removing_the_service_cancels_the_messages(systemd, user, ntfy):
    due = user.add("+2h")
    set_up(user, ntfy.url)
    ntfy.wait_for_times(due + 120)
    user.alarm("service", "uninstall", saying="messages are cancelled")
    assert ntfy.scheduled() == []
    user.alarm("list")
    ntfy.wait_for_times(due + 120)
