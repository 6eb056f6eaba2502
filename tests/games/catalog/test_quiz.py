"""The quiz takes what a person who knows the card would type, teaches the rest, and cannot be guessed."""

from random import Random

import pytest

from smartalarm_games import lines
from smartalarm_games.catalog.quiz import GAME, answers
from smartalarm_games.game import Pick, Setup, Text
from smartalarm_games.window.game_screen import GameScreen
from tests.games import bots
from tests.games.drawing import SMALL, text_faults
from tests.harness import decks


@pytest.mark.parametrize(
    ("typed", "answer", "verdict"),
    [
        ("  EL  perro ", "el perro", "right"),
        ("elperro", "el perro", "right"),
        ("carro", "coche; carro", "right"),
        ("run", "(to) run", "right"),
        ("to run", "(to) run", "right"),
        ("qué tal", "¿Qué tal?", "right"),
        ("strasse", "Straße", "right"),
        ("l'eau", "l’eau", "right"),
        ("cafe\u0301", "café", "right"),
        ("СОБАКА", "собака", "right"),
        ("manana", "mañana", "accents"),
        ("oeuf", "œuf", "accents"),
        ("かき", "かぎ", "wrong"),
        ("कम", "काम", "wrong"),
        ("1", "-1", "wrong"),
        ("C", "C++", "wrong"),
        ("perr", "perro", "wrong"),
    ],
)
def test_what_counts_as_the_answer(typed, answer, verdict):
    assert answers.judge(typed, answer) == verdict


def test_a_miss_is_shown_costs_time_and_comes_back_until_it_is_learnt():
    with decks.stored({f"q{n}": f"a{n}" for n in range(500)}):
        game = GAME.make(Random(0), Setup())
        missed = game.card
        assert game.status == f"Quiz 1 of 5: {missed.question}"
        lines.enter(game, "wrong")
        assert f"The answer is: {missed.answer}." in game.message and game.card != missed
        assert not lines.enter(game, game.card.answer) and game.done == 0
        game.tick(5)
        asked = []
        for morning in range(1, 5):
            asked.append([])
            while game.outcome != "won":
                asked[-1].append(game.card)
                lines.enter(game, game.card.answer)
            game = GAME.make(Random(morning), Setup(saved=game.saved))
    assert asked[0][-1] == missed and [missed in cards for cards in asked] == [True, True, True, False]


def test_a_missing_accent_is_shown():
    with decks.stored({"tomorrow": "mañana"}):
        game = GAME.make(Random(0), Setup())
    lines.enter(game, "manana")
    assert (game.done, game.message) == (1, "Right. It is written mañana")


def test_whoever_knows_no_card_and_cannot_type_its_script_still_wins():
    with decks.stored({f"word {n}": chr(0x4E00 + n) * 2 for n in range(100)}):
        game, learnt, seconds = GAME.make(Random(0), Setup()), {}, 0
    while game.outcome != "won":
        game.handle(Pick((game.choices.index(learnt[game.card.question]),) if game.choices else "pass"))
        learnt |= dict([game.shown] if game.shown else [])
        seconds += game.wait.left
        game.tick(game.wait.left)
    assert seconds < 240


def test_guessing_among_four_loses_to_thinking():
    times = []
    with decks.stored(decks.SAYINGS):
        for seed in range(100):
            game, guesser, seconds = GAME.make(Random(seed), Setup()), Random(-seed), 0
            assert len(game.choices) == 4
            while game.outcome != "won":
                game.handle(Text(guesser.choice("1234")))
                seconds += game.wait.left
                game.tick(game.wait.left)
            times.append(seconds)
    assert sorted(times)[2] >= 60


@pytest.mark.parametrize("cards", [{"犬": "いぬ"}, {"word " * 79: "long " * 39}, {"字" * 300: "語" * 90}])
def test_any_script_and_the_longest_cards_fit_and_can_be_won_by_mouse(cards):
    with decks.stored(cards):
        screen = GameScreen(GAME, game := GAME.make(Random(0), Setup()))
    assert text_faults(screen, SMALL) == []
    for _ in range(5):
        assert game.choices or set(game.card.answer) <= set(game.keys)
        for target in [(0,)] if game.choices else [*game.card.answer, "enter"]:
            screen.handle(Pick(target))
    assert game.outcome == "won"


def test_an_input_method_may_give_a_whole_word_at_once():
    with decks.stored({"key": "enter"}):
        game = GAME.make(Random(0), Setup())
    for input in (Text("enter"), bots.typing("")[0]):
        game.handle(input)
    assert game.done == 1
