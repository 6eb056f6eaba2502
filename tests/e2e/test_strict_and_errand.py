"""Strict alarms and errands, won and left by their ways out, and the questions that a terminal asks."""

import re

import pytest

from smartalarm_games.ring import banner, errand_view, no_card
from smartalarm_games.window import theme
from tests.harness import wait_for
from tests.harness.terminal import Terminal

pytestmark = pytest.mark.usefixtures("spare_workers")

ERRAND = r"^Smart Alarm: Errand: Kitchen, code ([A-Z]\d+)$"


@pytest.fixture
def make_card(user):
    return lambda: user.ask("new_card", name="Kitchen")["codes"]


def place_in(title):
    return re.search(ERRAND, title)[1]


def click_in_game(screen, box):
    scale, (x, y) = banner.GAME.width / theme.WIDTH, box.center
    screen.click((banner.GAME.x + scale * x, banner.GAME.y + scale * y))


def test_a_strict_alarm_is_won_in_its_window_with_no_snooze_and_no_phrase(user, screen):
    user.add("+1s", "--strict", "--check", "1s")
    screen.wait_for_title("Math 1 of 3")
    screen.key("F1", "F4")
    user.alarm("snooze", expect=1)
    refusal = user.alarm("stop", expect=1)
    assert re.search(r"in [45] min", refusal.stderr)
    assert "Type this" not in refusal.stdout
    assert user.status()["state"] == "ringing"
    screen.win_math()
    screen.type(f"{screen.number_to_type()}\n")
    user.wait_for_outcomes(["won"])


def test_a_strict_alarm_offers_a_long_phrase_later_and_then_checks(user, screen, clock):
    user.add("+1s", "--strict", "--ring", "1h")
    user.wait_until("ringing")
    terminal = Terminal(user, "dismiss", "--terminal")
    terminal.expect("^Strict: no snooze. Emergency stop in ")
    assert terminal.expect("^You can also type") == "You can also type /hush for a minute of silence."
    terminal.send("/stop")
    terminal.expect(r"in [45] min")
    clock.skip_to(user.ask("ring")["phrase_at"])
    terminal.process.kill()

    screen.wait_for_title("Math")
    screen.key("F4")
    phrase = screen.wait_for_title("Type this to stop the alarm: ").rpartition(": ")[2]
    assert len(phrase.split()) > 8
    screen.type(f"{phrase}\n")
    user.wait_until("checking")

    clock.skip_to(user.ask("ring")["until"])
    number = wait_for(lambda: user.ask("ring")["phase"] == "asking" and user.ask("ring")["check_code"])
    terminal = Terminal(user, "dismiss", is_typed_at=True)
    terminal.send("\n\n\n0")
    terminal.expect(f"^Not quite. Are you still up\\? Type {number} ")
    assert user.status()["state"] == "checking"
    terminal.send(number)
    assert (terminal.exit_code(), user.outcomes()) == (0, ["stopped"])


def test_an_errand_is_won_in_its_window_after_a_walk_and_a_wrong_code(user, screen, make_card):
    codes = make_card()
    user.add("+1s", "--game", "errand")
    code = codes.pop(place_in(screen.wait_for_title(ERRAND)))
    click_in_game(screen, errand_view.WALK)
    wait_for(lambda: user.status()["silent"], "quiet for the walk")
    screen.type(f"{codes.popitem()[1]}\n")
    wait_for(lambda: user.ask("ring")["guess_at"], "a wait")
    assert user.status()["state"] == "ringing"
    screen.type(code.lower())

    def is_greeted():
        screen.key("Return")  # The code stays in its field until the wait is over.
        return "Errand done" in screen.focused_title()

    wait_for(is_greeted, "the greeting")
    assert [(entry["outcome"], entry["game"]) for entry in user.ask("history")] == [("won", "errand")]


def test_a_missing_card_gives_other_games_in_the_window(user, screen, make_card):
    make_card()
    user.add("+1s", "--game", "errand")
    screen.wait_for_title(ERRAND)
    click_in_game(screen, errand_view.NO_CARD)
    screen.wait_for_title("Give up the errand")
    assert user.ask("ring")["games"] == 1
    screen.click(no_card.GIVE_UP.center)
    screen.wait_for_title("^Smart Alarm: (?!Errand|Give up)")
    ring = user.ask("ring")
    assert ring["games"] > 1
    assert ring["difficulty"] > 2


def test_errands_are_run_and_given_up_in_a_terminal(linux, user, make_card):
    codes = make_card()
    user.add("+1s", "--game", "errand,errand", "--difficulty", "4")
    user.wait_until("ringing")
    terminal = Terminal(user, "dismiss")
    first = place_in(terminal.expect(ERRAND))
    # The right code is typed ahead, so that it comes within the wait.
    terminal.send(f"/going\nwrong\n{codes[first].lower()}")
    terminal.expect("^It is quiet while you walk")
    terminal.expect(r"^That is not the code. You can try again in \d+ s")
    terminal.expect(ERRAND)
    terminal.expect("^This code is taken in")
    assert place_in(terminal.expect(ERRAND)) == first
    second = place_in(terminal.expect(ERRAND))
    terminal.send(codes[second])
    terminal.expect("^Game 2 of 2")
    assert len({first, second, place_in(terminal.expect(ERRAND))}) == 3
    terminal.send("/nocard")
    terminal.expect("^Smart Alarm: (?!Errand)")
    assert user.status()["state"] == "ringing"


def test_an_early_win_far_ahead_is_asked_about_on_a_terminal(linux, user):
    user.add("+13h", "--name", "Flight", "--game", "none")
    for answer, exit_code, outcomes in (("", 1, []), ("y", 0, ["won"])):
        terminal = Terminal(user, "dismiss", "--early", is_typed_at=True)
        terminal.expect("^This uses up the ring of Alarm 1 .*Flight.*, in 1[23] h")
        terminal.send(answer)
        terminal.expect("over 12 hours away")
        assert (terminal.exit_code(), user.outcomes()) == (exit_code, outcomes)


def test_the_errand_is_listed_but_is_no_free_game(user):
    assert "errand" in [game["name"] for game in user.json("games")]
    user.alarm("play", "errand", expect=1, saying="alarm test --game errand")
