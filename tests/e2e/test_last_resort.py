"""No single fault costs a ring: the usual sound survives it, or else a plain tone takes its place."""

import json
import signal
import sys

import pytest

from smartalarmd.core.ring.desired import WARM_UP
from smartalarmd.runtime.last_resort import TONE_SECONDS
from tests.harness import LONGEST_STALL, wait_for

# The real daemon, in which the function that the file `fault` names raises an exception.
FAULTY_DAEMON = """
import json, pathlib, pkgutil, sys, time
from smartalarmd.main import main

def wrap(boundary):
    path, _, name = f"smartalarmd.{boundary}".rpartition(".")
    real = getattr(owner := pkgutil.resolve_name(path), name)

    def call(*arguments, **keywords):
        while pathlib.Path("fault").read_text() == f"hang {boundary}":
            time.sleep(0.05)
        if pathlib.Path("fault").read_text() == boundary:
            pathlib.Path("raised").write_text(boundary)
            raise ZeroDivisionError("injected")
        return real(*arguments, **keywords)

    setattr(owner, name, call)

for boundary in json.loads(sys.argv.pop()):
    wrap(boundary)
sys.exit(main())
"""
CONTAINED = [
    "desktop.volume.Volume.converge",
    "desktop.window.Window.converge",
    "desktop.notifications.Notifications.converge",
    "desktop.power.Power.plan",
    "desktop.power.Inhibitor.converge",
    "desktop.hooks.Hooks.run",
    "runtime.health.Health.observe",
    "features.days_off.service.DayFinder.observe",
    "runtime.last_resort.LastResort.observe",
    "runtime.settings.Settings.current",
    "storage.store.Store.write",
]
# Each of these stops the usual sound. The history then gives this reason.
FATAL = {
    "desktop.playback.Playback.converge": "the usual sound failed",
    "runtime.effects.Effects.observe": "the usual sound failed",
    "runtime.engine.advance": "the daemon failed (ZeroDivisionError('injected'))",
    "runtime.clock.Clock.zone": "the daemon failed (ZeroDivisionError('injected'))",
}


def start_faulty_daemon(user, boundaries):
    user.expects_traceback = True
    user.configure('on_ring = "true"')
    user.write("fault", "")
    daemon = user.start(sys.executable, "-c", FAULTY_DAEMON, json.dumps(list(boundaries)))
    wait_for(lambda: user.status()["pid"] == daemon.pid, "the daemon")


def ring_with_fault(user, audio, boundary):
    """Return the reason that the history gives."""
    raised = user.write("raised", "")
    # Some faults would refuse the alarm, so they begin after it is set but before its player starts.
    is_early = boundary in CONTAINED and "Store" not in boundary
    user.write("fault", boundary if is_early else "")
    user.ask("add", when="+0.1s" if is_early else f"+{WARM_UP + LONGEST_STALL + 2}s", options={"fade": "0s"})
    user.write("fault", boundary)
    audio.ears.wait_for_sound()
    wait_for(lambda: raised.read_text() == boundary, f"{boundary} to be called")
    if boundary in FATAL:
        wait_for(lambda: marks(user), "the mark")
    user.write("fault", "")
    user.stop_ring()
    return user.ask("history")[0]["reason"]


def marks(user):
    return [mark for mark in user.data.glob("last-resort/sounded-*") if mark.read_text().strip()]


@pytest.mark.long
def test_the_usual_sound_survives_an_exception_at_each_boundary(user, audio):
    start_faulty_daemon(user, CONTAINED)
    for boundary in CONTAINED:
        assert ring_with_fault(user, audio, boundary) == "the stop phrase was typed", boundary
        audio.ears.wait_for_silence()
        # An adapter that is still busy with this ring would take on the next without being called again.
        wait_for(lambda: user.processes("smartalarm") == [user.status()["pid"]], "the children to end")


@pytest.mark.long
def test_it_rings_as_usual_when_the_scheduler_has_failed(user, audio):
    start_faulty_daemon(user, [boundary := "runtime.scheduler.Scheduler._clock_changed"])
    assert ring_with_fault(user, audio, boundary) == "the stop phrase was typed"


@pytest.mark.long
@pytest.mark.parametrize("boundary", FATAL)
def test_a_plain_tone_takes_the_place_of_a_sound_that_fails(user, audio, boundary):
    start_faulty_daemon(user, [boundary])
    audio.pactl("set-sink-mute", "speakers", "1")
    assert ring_with_fault(user, audio, boundary).endswith(f"a plain tone sounded, because {FATAL[boundary]}")
    audio.ears.wait_for_silence()
    wait_for(lambda: "yes" in audio.pactl("get-sink-mute", "speakers"), "the mute to be put back")


@pytest.mark.long
def test_it_sounds_while_the_event_loop_hangs(user, audio):
    start_faulty_daemon(user, ["runtime.engine.advance"])
    user.ask("add", when=f"+{WARM_UP + LONGEST_STALL + 2}s")
    user.write("fault", "hang runtime.engine.advance")
    audio.ears.wait_for_sound()
    assert "the daemon hung" in wait_for(lambda: marks(user), "the mark")[0].read_text()


@pytest.mark.long
@pytest.mark.parametrize("way", ["the notification's command", "service stop"])
def test_the_tone_can_be_stopped_and_the_volume_goes_back(user, audio, screen, way):
    audio.pactl("set-sink-volume", "speakers", "13%", "17%")
    before, broken = audio.level(), user.break_packages("apscheduler")
    user.add("+9s")
    user.kill_daemon(signal.SIGKILL)
    user.run("smartalarmd", env=broken, expect=1)
    audio.ears.wait_for_sound()
    command = f'sh "{user.data}/last-resort/sound.sh" stop'
    assert command in screen.wait_for_notice("plain tone sounds") and audio.level() != before
    if way == "service stop":
        user.alarm("service", "stop", env=broken)
    else:
        user.run("sh", "-c", command)
    audio.ears.wait_for_silence()
    assert audio.level() == before


@pytest.mark.long
def test_a_broken_installation_sounds_for_a_bounded_time_and_the_history_says_why(user, audio):
    user.add("+4s")
    user.kill_daemon(signal.SIGKILL)
    assert (
        "half installed" in user.run("smartalarmd", env=user.break_packages("apscheduler"), expect=1).stderr
    )
    audio.ears.wait_for_sound()
    [mark] = wait_for(lambda: marks(user), "the mark")
    began, rest = mark.read_text().split(" ", 1)
    mark.write_text(f"{int(began) - TONE_SECONDS} {rest}")
    wait_for(lambda: not user.processes("sound.sh"), "the tone to end")
    user.stop_ring()
    assert "because the daemon could not run (ImportError" in user.ask("history")[0]["reason"]


def test_the_stand_in_leaves_when_a_daemon_starts(user):
    user.add("in 5h")
    user.kill_daemon(signal.SIGKILL)
    user.run("smartalarmd", env=user.break_packages("apscheduler"), expect=1)
    wait_for((user.data / "last-resort/waiting").exists, "the stand-in")
    user.start_daemon()
    wait_for(lambda: not user.processes("sound.sh"), "the stand-in to leave")
