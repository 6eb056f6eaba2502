from pathlib import Path
from random import Random

import pytest

from smartalarm_games import lines
from smartalarm_games.catalog import dictionary, wordle
from smartalarm_games.catalog.scrabble.racks import deal
from smartalarm_games.catalog.scrabble.rules import LEVELS, Scrabble
from smartalarm_games.catalog.scrabble.scoring import score
from smartalarm_games.catalog.wordle.rules import Mark, Wordle
from smartalarm_games.catalog.words.finder import hidden_words
from smartalarm_games.catalog.words.rules import Words, hard_to_guess
from smartalarm_games.game import Setup, Text
from smartalarm_games.window.game_screen import GameScreen
from smartalarmd.messages import language
from tests.games import bots
from tests.games.bots.wordle import read_marks
from tests.games.drawing import click

CODES = sorted(folder.parent.name for folder in Path(language.FOLDER).glob("*/words"))
GAMES = {"wordle": Wordle, "words": Words, "scrabble": Scrabble}


@pytest.fixture
def speak(monkeypatch):
    return lambda code: monkeypatch.setattr(language, "setting", code)


@pytest.fixture(params=CODES)
def each_language(request, speak):
    speak(request.param)


@pytest.mark.parametrize("name", GAMES)
def test_the_bot_wins_at_every_difficulty(each_language, name):
    for difficulty in range(1, 6):
        game = GAMES[name](Random(difficulty), Setup(difficulty=difficulty, alarm=True))
        bots.win(name, game)
        assert game.outcome == "won"


def test_the_lists_agree_with_each_other(each_language):
    letters, common = dictionary.letters(), dictionary.all_common()
    assert sorted("".join(letters.keyboard)) == sorted(letters.alphabet)
    assert set(letters.alphabet).issuperset("".join([*common, *dictionary.offensive(), letters.spare_tiles]))
    assert all(map(dictionary.is_word, common))
    assert common.isdisjoint(dictionary.offensive())
    assert len(dictionary.common(5)) > 500
    assert len(hard_to_guess()) > 50
    hidden_common = common & dictionary.hidden()
    for word in dictionary.long_words():
        assert len(hidden_words(word, filter(word.__contains__, hidden_common))) >= 6, word
        assert not any(bad in word for bad in dictionary.offensive()), word


def test_the_lists_are_small_and_licensed(each_language):
    folder = Path(language.file("words"))
    assert sum(path.stat().st_size for path in folder.iterdir()) < 1_200_000
    assert (folder / "LICENSE.txt").exists()


def test_the_hardest_racks_can_be_dealt(each_language):
    assert all(deal(Random(seed), LEVELS[-1]).target >= LEVELS[-1].lowest_target for seed in range(5))


@pytest.mark.parametrize(
    ("code", "typed", "word"),
    [
        ("de", "Bäume", "BÄUME"),
        ("de", "groß", "GROSS"),
        ("es", "sueño", "SUEÑO"),
        ("es", "ÁRBOL", "ARBOL"),
        ("fr", "élève", "ELEVE"),
        ("fr", "cœur", "COEUR"),
    ],
)
def test_accents_fold_in_the_window_and_the_terminal(speak, code, typed, word):
    speak(code)
    guessing, spelling = Wordle(Random(0), Setup()), Scrabble(Random(0), Setup())
    spelling.tiles, spelling.target = word, 1
    for game in guessing, spelling:
        assert all(game.handle(Text(character)) for character in typed)
        assert game.typed == word
        lines.enter(game, typed)
    assert guessing.guesses[0].word == word
    assert spelling.scores == [score(word)]


@pytest.mark.parametrize(
    ("code", "typed", "word"),
    [("es", "an\u0303o", "AÑO"), ("fr", "e\u0301te\u0301", "ETE"), ("en", "café", ""), ("de", "año", "")],
)
def test_combining_accents_fold_and_foreign_letters_do_not(speak, code, typed, word):
    speak(code)
    assert dictionary.letters().fold(typed) == word


@pytest.mark.parametrize(
    ("code", "word", "points"), [("de", "KÖNIG", 16), ("es", "AÑO", 10), ("fr", "KIWI", 22)]
)
def test_letters_have_the_values_of_the_language(speak, code, word, points):
    speak(code)
    assert score(word) == points


def test_the_last_key_of_each_row_can_be_clicked(each_language):
    game = Wordle(Random(0), Setup())
    last = "".join(row[-1] for row in dictionary.letters().keyboard)
    for letter in last:
        click(GameScreen(wordle.GAME, game), letter)
    assert game.typed == last


@pytest.mark.parametrize("name", GAMES)
def test_a_language_with_no_lists_plays_in_english_and_says_so(speak, name):
    assert "English" not in GAMES[name](Random(0), Setup()).instructions
    speak("fi")
    assert GAMES[name](Random(0), Setup()).instructions.endswith(" The words are English.")
    assert dictionary.is_word("WOODS")


def test_the_solver_reads_translated_marks(speak, monkeypatch):
    speak("de")
    labels = {
        "{letter} absent": "{letter} fehlt",
        "{letter} present": "{letter} da",
        "{letter} correct": "{letter} da richtig",
    }
    monkeypatch.setattr("tests.games.bots.wordle.translate", labels.get)
    marks = read_marks("Wordle 2 von 8: Ä fehlt, R da richtig, A da")
    assert marks == [("Ä", Mark.ABSENT), ("R", Mark.CORRECT), ("A", Mark.PRESENT)]
