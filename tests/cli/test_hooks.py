"""Hooks, against a real daemon."""

from tests.harness import PHASE, wait_for
from tests.harness.terminal import Terminal

AWKWARD = "=$(touch hacked); `id` \"a\" 'b'"


def test_hooks_get_the_details_as_text_and_delay_nothing(user, audio):
    note = 'printf "%s|%s|%s|%s\\n" "$ALARM_EVENT" "$ALARM_ID" "$ALARM_NAME" "$ALARM_OUTCOME" >> log'
    hooks = f"on_ring = '{note}; exec sleep 999'\non_wake = ['sh', '-c', '{note}']\non_missed = '{note}'"
    user.configure(f'hook_timeout = "{PHASE}"\n[hooks]\n{hooks}')
    log = user.write("log", "")
    user.add("+1s", "--name", AWKWARD)
    audio.ears.wait_for_sound()
    wait_for(log.read_text, "the first hook")
    Terminal(user, "dismiss").win_math()
    wait_for(lambda: "won" in log.read_text(), "the second hook")
    user.add("+1s", "--ring", PHASE, "--retries", "0")
    wait_for(lambda: "missed" in log.read_text(), "the last hook")
    assert log.read_text().splitlines() == [
        f"ring|1|{AWKWARD}|",
        f"wake|1|{AWKWARD}|won",
        "ring|2||",
        "missed|2||missed",
    ]
    assert not (user.home / "hacked").exists()
    wait_for(lambda: not user.processes("sleep"), "the slow hook to be killed")
