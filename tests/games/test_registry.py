import os
import signal
from importlib.metadata import entry_points

import pytest

from smartalarm_games import registry
from smartalarm_games.plug_ins import contained
from smartalarmd.messages import words


@pytest.fixture
def plug_ins(tmp_path, monkeypatch):
    (tmp_path / "more_games.py").write_text(
        "from dataclasses import replace\n"
        "from smartalarm_games.catalog.math import GAME\n"
        "SUMS = replace(GAME, name='sums')\n"
    )
    record = tmp_path / "more_games-1.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Name: more-games\nVersion: 1\n")
    (record / "entry_points.txt").write_text(
        "[smartalarm.games]\nsums = more_games:SUMS\nbroken = more_games:MISSING\nodd = more_games:replace\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    return tmp_path


def test_the_built_in_games_are_the_declared_entry_points():
    declared = {
        each.name: each.load()
        for each in entry_points(group="smartalarm.games")
        if each.dist.name == "smartalarm"
    }
    assert declared == {name: registry.load(name) for name in registry.BUILT_IN}


def test_messages_call_each_game_by_its_title():
    games = registry.installed()
    assert [words.games(info.name) for info in games] == [info.title for info in games]


def test_another_packages_game_is_found_and_broken_ones_are_left_out(plug_ins):
    assert [info.name for info in registry.installed()] == [*registry.BUILT_IN, "sums"]


@pytest.mark.parametrize(
    ("name", "reason"), [("broken", "MISSING"), ("odd", "not a GameInfo"), ("dictionary", "choose from math")]
)
def test_a_game_that_cannot_be_loaded_says_why(plug_ins, name, reason):
    with pytest.raises(registry.UnknownGame, match=reason):
        registry.load(name)


@pytest.mark.parametrize(
    "damage", [b"[smartalarm.games]\nno equals sign\n", b"\xff", b"[smartalarm.games]\nx = !\n"]
)
def test_a_damaged_list_of_entry_points_hides_no_other_package(plug_ins, damage):
    (record := plug_ins / "damaged-1.dist-info").mkdir()
    (record / "entry_points.txt").write_bytes(damage)
    assert [info.name for info in registry.installed()] == [*registry.BUILT_IN, "sums"]


def test_ctrl_c_is_not_taken_for_a_fault_of_the_plug_in():
    before = signal.signal(signal.SIGINT, signal.default_int_handler), os._exit
    try:
        with pytest.raises(KeyboardInterrupt), contained("sums"):
            signal.raise_signal(signal.SIGINT)
        assert (signal.getsignal(signal.SIGINT), os._exit) == (signal.default_int_handler, before[1])
    finally:
        signal.signal(signal.SIGINT, before[0])
