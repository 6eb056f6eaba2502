"""The slash commands of a ring that is played in a terminal."""

import signal

import pytest

from smartalarm_games import registry
from tests.games.bots import math
from tests.harness import wait_for
from tests.harness.terminal import Terminal

pytestmark = pytest.mark.usefixtures("spare_workers")

OFFERS = "^You can also type "
SUM = "^Smart Alarm: Math 1 of 3: "


@pytest.fixture
def dismiss(linux, user):
    def dismiss(*options):
        user.add("+1s", *options)
        user.wait_until("ringing")
        return Terminal(user, "dismiss")

    return dismiss


def test_snooze_and_hush_each_work_once_and_keep_the_game(user, dismiss):
    terminal = dismiss()
    offers = "You can also type /snooze, /hush for a minute of silence, /stop in an emergency."
    assert terminal.expect(OFFERS) == offers
    question = terminal.expect(SUM)
    assert not user.status()["silent"]

    terminal.send("/hush")
    assert terminal.expect(SUM) == question
    assert (user.status()["state"], user.status()["silent"]) == ("ringing", True)
    terminal.send("/hush")
    terminal.expect("has had its minute")

    terminal.send("/SNOOZE")
    terminal.expect("^Snoozed: rings again in ")
    assert user.status()["state"] == "snoozed"
    terminal.send("/snooze")
    terminal.expect("snoozed already")

    terminal.send("/help")
    assert terminal.expect(OFFERS) == "You can also type /stop in an emergency."
    assert terminal.expect(SUM) == question
    terminal.send(math.solve(question))
    terminal.expect("Math 2 of 3")


def test_enter_stops_a_ring_that_has_no_game(linux, user):
    terminal = Terminal(user, "test", "--game", "none", "--name", "Pills")
    terminal.expect("^Pills. Press Enter to stop it")
    terminal.send("")
    assert terminal.exit_code() == 0


def test_the_history_names_the_game_that_stood_in(user, dismiss):
    terminal = dismiss("--game", "flappy")
    terminal.win_math()
    assert terminal.exit_code() == 0
    assert [entry["game"] for entry in user.json("history")] == ["math"]


def test_stop_takes_the_whole_phrase(user, dismiss):
    terminal = dismiss()
    terminal.send("/stop")
    phrase = terminal.expect("^Type this to stop the alarm: ").partition(": ")[2]
    terminal.send(phrase[:-1])
    terminal.expect("Those are not the words")
    terminal.expect(SUM)
    assert user.status()["state"] == "ringing"

    terminal.send(f"/stop\n{phrase}")
    terminal.expect("^The alarm is stopped")
    assert (terminal.exit_code(), user.outcomes()) == (0, ["stopped"])


def test_switch_gives_another_terminal_game_after_long_play(user, clock, dismiss):
    terminal = dismiss("--ring", "1h")
    terminal.send(math.solve(terminal.expect(SUM)))
    terminal.send("/switch")
    terminal.expect("on offer after 90 s of play")
    terminal.expect("Math 2 of 3")
    clock.skip_to(user.ask("ring")["switch_at"])
    terminal.send("/help")
    assert "/switch for another game" in terminal.expect(OFFERS)

    # The new game is drawn at random, so one switch could hit a terminal game by luck.
    for _ in range(10):
        before = user.ask("ring")
        user.ask("played", ticket=before["ticket"], front="terminal")
        clock.skip_to(user.ask("ring")["switch_at"])
        terminal.send("/switch")
        wait_for(lambda: user.ask("ring")["game"] != before["game"], "another game")  # noqa: B023
        game = registry.load(user.ask("ring")["game"])
        assert game.terminal
        terminal.expect(f"^Smart Alarm: {game.title}")
    assert user.status()["state"] == "ringing"


def test_an_early_game_has_no_way_round_it(linux, user):
    user.add("in 1h")
    terminal = Terminal(user, "dismiss", "--early")
    for command in ("/snooze", "/hush"):
        terminal.send(command)
        terminal.expect("^No alarm is ringing")
    terminal.win_math()
    assert terminal.exit_code() == 0
    assert not any("/stop" in line for line in terminal.seen)


def test_every_prompt_notices_that_the_ring_has_ended(user, dismiss):
    at_game, at_phrase, stop = dismiss(), Terminal(user, "dismiss"), Terminal(user, "stop")
    at_game.expect(SUM)
    at_phrase.send("/stop")
    at_phrase.expect("^Type this")
    stop.expect("^Type this")
    user.ask("won", ticket=user.ask("ring")["ticket"])
    stop.expect("nothing to stop")
    assert [terminal.exit_code() for terminal in (at_game, at_phrase, stop)] == [0, 0, 1]


def test_a_suspended_terminal_does_not_keep_the_next_alarms_window_away(user, screen):
    user.add("+1s")
    user.wait_until("ringing")
    terminal = Terminal(user, "dismiss", "--terminal")
    terminal.expect(SUM)
    screen.wait_until_empty()
    terminal.process.send_signal(signal.SIGSTOP)
    user.stop_ring()
    user.add("+1s")
    screen.wait_for_title("Math 1 of 3")
    terminal.process.send_signal(signal.SIGCONT)
    terminal.expect("^The alarm is stopped")
