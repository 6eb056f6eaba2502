from random import Random

import pytest

from smartalarm_games import lines
from smartalarm_games.catalog import dictionary
from smartalarm_games.catalog.wordle import GAME
from smartalarm_games.catalog.wordle.rules import Mark, Wordle, mark
from smartalarm_games.game import Key, Setup, Text
from smartalarm_games.window.game_screen import GameScreen
from tests.games.drawing import SMALL, click, text_faults
from tests.harness import CHECKOUT

VECTORS = CHECKOUT.parent / "shared/data/wordle/scoring-vectors.tsv"


class Choosing(Random):
    """A random source whose first word is WOODS."""

    def choice(self, _):
        self.choice = super().choice
        return "WOODS"


def woods(difficulty=2, alarm=True, **saved):
    return Wordle(Choosing(0), Setup(difficulty, alarm, saved))


def play(game, *words):
    for word in words:
        before = lines.prompt(game)
        lines.enter(game, word)
        assert lines.prompt(game) != before


def colors(guess, answer):
    return "".join("BYG"[each] for each in mark(guess, answer))


@pytest.mark.parametrize(
    ("guess", "expected"), [("DRONE", "YBGBB"), ("SOCKS", "BGBBG"), ("BLOOD", "BBGYY"), ("ODDLY", "YYBBB")]
)
def test_marks(guess, expected):
    assert colors(guess, "WOODS") == expected


@pytest.mark.skipif(not VECTORS.exists(), reason="the scoring vectors are not beside this checkout")
def test_marks_match_the_scoring_vectors():
    rows = [line.split("\t") for line in VECTORS.read_text().splitlines()[1:]]
    assert rows
    assert [row for row in rows if colors(row[0], row[1]) != row[2]] == []


def test_the_word_lists():
    answers, guesses = set(dictionary.common(5)), dictionary.accepted(5)
    assert 850 < len(answers) < 900
    assert 11_000 < len(guesses) < 12_000
    assert answers < guesses
    assert {"ADMIN", "CYBER", "INTRO", "MORPH", "FIBRE", "FIBER", "CAFES"} <= guesses
    assert {"CHESS", "SPEED", "FIBER"} <= answers
    assert not {"WORDS", "BOXES", "TRIED", "ASKED", "FIBRE", "SLAVE"} & answers


def test_the_title_gives_the_try_and_the_last_guess():
    game = woods()
    assert lines.prompt(game) == ["Smart Alarm: Wordle 1 of 8"]
    play(game, "drone")
    assert lines.prompt(game) == [
        "Smart Alarm: Wordle 2 of 8: D present, R absent, O correct, N absent, E absent"
    ]
    play(game, "Woods")
    assert "WOODS" not in str(lines.prompt(game)).upper()


def test_only_five_letters_are_taken():
    game = woods()
    assert [c for c in "a1B é\u0131ßcdef" if game.handle(Text(c))] == list("aBcde")
    assert game.typed == "ABCDE"


def test_an_unknown_word_is_cleared_and_costs_no_try():
    game = woods()
    assert not lines.enter(game, "qqqqq")
    assert (game.typed, game.guesses) == ("", [])
    assert "not in the dictionary" in game.message


def test_a_short_word_stays_to_be_finished():
    game = woods()
    game.handle(Text("w"))
    assert not game.handle(Key("enter"))
    assert game.typed == "W"


@pytest.mark.parametrize("line", ["", "wood", "woodsy", "wo ods", "wood5s", "wood?", "new"])
def test_a_bad_line_is_refused_whole(line):
    game = woods(alarm=False, coins=10)
    assert not lines.enter(game, line)
    assert (game.typed, game.guesses, game.saved["coins"]) == ("", [], 10)
    assert "five letters" in game.message


def test_a_key_shows_its_best_mark():
    game = woods()
    play(game, "socks", "stood")
    assert [game.key_marks[key] for key in "SDC"] == [Mark.CORRECT, Mark.PRESENT, Mark.ABSENT]


def test_eight_misses_reveal_the_word_and_another_can_start():
    game = woods(streak=3, best=3)
    play(game, *["crane"] * 7)
    assert not game.handle(Key("space"))
    play(game, "crane")
    assert (game.outcome, game.saved) == ("lost", {"coins": 0, "streak": 0, "best": 3})
    assert lines.prompt(game)[:2] == ["Out of tries. The word was WOODS.", "Type new for another word."]
    assert text_faults(GameScreen(GAME, game), SMALL) == []
    assert not lines.enter(game, "woods")
    play(game, "new")
    assert (game.status, game.key_marks) == ("Wordle 1 of 8", {})


@pytest.mark.parametrize(("tries", "coins"), [(1, 35), (2, 30), (7, 5), (8, 0), (10, 0)])
def test_a_win_pays(tries, coins):
    game = woods(difficulty=1, coins=100)
    play(game, *["crane"] * (tries - 1), "woods")
    assert (game.outcome, game.saved) == ("won", {"coins": 100 + coins, "streak": 1, "best": 1})


def test_hints_reveal_the_leftmost_unknown_letter_until_none_is_left():
    game = woods(alarm=False, coins=45)
    play(game, "socks", "hint")
    assert game.message == "Letter 1 is W."
    play(game, "hint", "?")
    assert game.hints == {0: "W", 2: "O", 3: "D"}
    assert not lines.enter(game, "hint")
    assert "No letter is left" in game.message
    assert game.saved["coins"] == 15


@pytest.mark.parametrize(
    ("alarm", "coins", "given"), [(False, 10, True), (False, 9, False), (True, 50, False)]
)
def test_a_hint_needs_free_play_and_ten_coins(alarm, coins, given):
    game = woods(alarm=alarm, coins=coins)
    assert ("Type hint" in str(lines.prompt(game))) == given
    assert game.handle(Text("?")) == given
    assert game.saved["coins"] == coins - 10 * given


def test_it_plays_with_the_mouse():
    screen = GameScreen(GAME, woods(alarm=False, coins=10))
    assert all(click(screen, label) for label in ["Hint for 10 coins", "Q", "Delete", *"WOODS", "Enter"])
    assert screen.game.outcome == "won"
