"""What the checks say when they fail themselves, and what doctor concludes from them."""

import asyncio
import sys
from dataclasses import replace
from unittest.mock import Mock

import pytest

from smartalarm_cli import doctor
from smartalarmd import __version__, checks
from smartalarmd.checks import audio
from smartalarmd.checks.finding import Facts, bad, good
from smartalarmd.core.battery import Battery
from smartalarmd.core.settings import Config
from smartalarmd.messages import Message
from smartalarmd.platform import process
from smartalarmd.protocol import wire
from smartalarmd.runtime import health
from smartalarmd.storage import paths

FACTS = Facts(None, Config(), Config().defaults)


async def raises(facts):
    raise OSError("no luck")


async def exits(facts):
    sys.exit("no luck")


async def hangs(facts):
    await asyncio.Event().wait()


async def passes(facts):
    return good("passes", "Fine.")


def test_a_check_that_raises_costs_only_itself(monkeypatch):
    monkeypatch.setattr(checks, "CHECKS", (raises, exits, passes))
    found = [
        (one["check"], one["ok"], "no luck" in str(one["detail"]))
        for one in asyncio.run(checks.run_all(FACTS))
    ]
    assert found == [("raises", False, True), ("exits", False, True), ("passes", True, False)]
    assert [one["check"] for one in asyncio.run(health.threats(FACTS, checks.CHECKS))] == ["raises", "exits"]


def test_a_check_that_hangs_is_a_finding():
    assert "took too long" in str(asyncio.run(checks.run(hangs, FACTS, seconds=0.01))["detail"])


def test_the_quick_checks_never_refuse_a_stored_alarm():
    engine = Mock(**{"config.side_effect": OSError("no luck")})
    [finding] = asyncio.run(health.Health(engine, None, (), False).when_set(None))
    assert "no luck" in str(finding["detail"]) and not finding["ok"]


@pytest.mark.parametrize(
    ("warning", "has_alarm", "says"),
    [
        (None, True, "nothing that would silence the next alarm."),
        (None, False, "nothing will ring"),
        ("display", True, "but mind the warnings"),
        *((check, True, f"may NOT be heard. See: {check}") for check in ("service", "wake", "a new check")),
    ],
)
def test_the_last_line_promises_only_what_was_checked(warning, has_alarm, says):
    finding = (
        bad(warning, "Wrong.", "Mend it.", "note" if warning == "display" else "risk")
        if warning
        else good("sound", "Fine.")
    )
    assert says in doctor.conclusion([finding], has_alarm)


def test_a_daemon_of_another_version_or_installation_is_noticed():
    same = {"version": __version__, "python": sys.executable, "config_file": paths.config_file()}
    assert doctor._differences(same) == []
    assert "version 0.0.1" in str(doctor._differences(same | {"version": "0.0.1"})[0])
    assert "another installation" in str(doctor._differences(same | {"python": "/bin/sh"})[0])


@pytest.mark.parametrize(
    ("folder", "is_private"), [("Downloads", True), ("desktop/a", True), ("Music", False)]
)
def test_a_sound_that_a_macs_agent_may_not_read(monkeypatch, tmp_path, folder, is_private):
    async def denied(*_, **__):
        return wire.encode({"ok": True, "result": Message("sound.not_permitted")})

    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(process, "output", denied)
    path = str(tmp_path / folder / "tone.wav")
    facts = replace(FACTS, options=Mock(sound=path))
    assert bool(asyncio.run(audio.sound_folder(facts))) == is_private
    assert ("keeps the daemon out" in str(asyncio.run(audio.sound_file(facts))["detail"])) == is_private


def test_setting_an_alarm_does_not_bring_an_old_warning_again(world):
    told = health.Health(world.engine, None, (), False)
    broken, service = (bad(check, Message("ring.card_not_there"), "") for check in ("volume", "service"))
    assert told._note_told([broken], FACTS, ["volume", "service"]) == [broken]
    told._note_told([service], FACTS)  # The quick checks leave the volume out.
    assert told._note_told([broken, service], FACTS, ["volume", "service"]) == []
    told._note_told([], FACTS, ["volume", "service"])
    assert told._note_told([broken], FACTS, ["volume", "service"]) == [broken]


@pytest.mark.parametrize(
    ("charge", "drain", "hours_awake", "lasts"),
    [(4, 5, 0, False), (30, 20, 0, True), (100, 8, 8, True), (100, 12, 8, False), (100, None, 8, False)],
)
def test_whether_a_charge_lasts_eight_hours(charge, drain, hours_awake, lasts):
    assert Battery(charge, drain).lasts(8 * 3600, awake=hours_awake * 3600) == lasts
