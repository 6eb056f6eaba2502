"""No lazy way of playing beats thinking, or keeps the sound low."""

from functools import cache
from itertools import cycle, islice, product
from random import Random

import pytest

from smartalarm_games import lines, plug_ins, registry
from smartalarm_games.catalog.common import wait
from smartalarm_games.game import Key, Pick, Setup, Text
from smartalarm_games.window.game_screen import GameScreen
from tests.games import bots
from tests.games.bots import lazy, math, words
from tests.games.drawing import SMALL, text_faults

SECONDS_PER_KEY = 0.3
# Luck matters most where there are answers to guess, so those games get more seeds.
SEEDS = {"math": 20, "words": 20, "scrabble": 20, "magic": 8, "wordle": 8}
every_game = pytest.mark.parametrize("name", registry.names())


def new_game(name, seed=0, alarm=True):
    return registry.load(name).make(Random(seed), Setup(alarm=alarm))


def let_pass(game, seconds):
    """Tick in short steps only while something moves, which keeps long simulations cheap."""
    while seconds > 0:
        is_still = isinstance(game, lines.LineGame) or getattr(game, "awaiting_move", False)
        step = seconds if is_still else min(seconds, 0.1)
        game.tick(step)
        seconds -= step


def seconds_to_win(game, moves, limit, seconds_per_key=SECONDS_PER_KEY):
    elapsed = 0.0
    while game.outcome != "won" and elapsed < limit:
        if not isinstance(move := next(moves, 0.1), float):
            game.handle(move)
            move = seconds_per_key
        let_pass(game, move)
        elapsed += move
    return elapsed


def with_thought(name, game, moves):
    """A person thinks once for each answer, move or step."""
    for move in moves:
        if name == "magic":
            is_answer = isinstance(move, Pick) and len(move.target) == 2
        elif name == "sokoban":
            is_answer = move.down
        else:
            is_answer = move == Key("space" if name in lazy.DUELS else "enter")
        if is_answer:
            yield lazy.THINKING[name] * (lazy.EASY_SHARE if lazy.is_easy(name, game) else 1)
        yield move


@cache
def honest_seconds(name, seed):
    game = new_game(name, seed)
    moves = bots.moves(name, game)
    if name in lazy.THINKING:
        seconds = seconds_to_win(game, with_thought(name, game, moves), 900)
    else:
        seconds = seconds_to_win(game, moves, 900, seconds_per_key=0)
    assert game.outcome == "won"
    assert game.advances > 0
    return seconds


@every_game
@pytest.mark.parametrize("way", lazy.WAYS)
def test_a_lazy_bot_loses_to_the_honest_bot(name, way):
    honest, idle = [], []
    for seed in range(SEEDS.get(name, 2)):
        game = new_game(name, seed)
        honest.append(honest_seconds(name, seed))
        limit = max(60, 3 * honest[-1])
        idle.append(seconds_to_win(game, lazy.WAYS[way](name, game, Random(seed)), limit))
    assert sum(idle) > 1.5 * sum(honest)
    assert sum(mine < theirs for mine, theirs in zip(idle, honest, strict=True)) <= len(honest) / 4


@every_game
@pytest.mark.parametrize(
    "key", [*map(Key, ["tab", "space", "enter", "backspace", "up", "left"]), Text("1")], ids=str
)
def test_tapping_one_key_soon_stops_counting(name, key):
    game, counted = new_game(name), []
    for _ in range(40):
        counted.append(game.handle(key))
        let_pass(game, 1.5)
    assert sum(counted) <= 8
    assert not (key == Key("tab") and any(counted))


@pytest.mark.parametrize(
    ("name", "inputs"),
    [
        ("math", [Text("1"), Key("backspace")]),
        ("math", [Text("0"), Key("enter")]),
        ("wordle", [Text("a"), Key("backspace")]),
        ("magic", [Text("9"), Key("backspace")]),
        *((name, [Pick((0,)), Key("backspace")]) for name in ("words", "scrabble")),
        *((name, [Pick("swap")]) for name in ("words", "scrabble")),
        *((name, [Key("left"), Key("right")]) for name in ("magic", "spot", "sokoban", *lazy.DUELS)),
        ("sokoban", [step for arrow in lazy.ARROWS for step in (arrow, Text("u"), Text("u"))]),
    ],
)
def test_going_round_in_circles_counts_only_the_first_time(name, inputs):
    game = new_game(name)
    counted = []
    for input in islice(cycle(inputs), 10 * len(inputs)):
        counted.append(game.handle(input))
        game.tick(wait.LONGEST_SECONDS)
    assert not any(counted[2 * len(inputs) :])


@every_game
def test_an_honest_player_is_never_long_without_an_attempt(name):
    game, since = new_game(name), 0.0
    for move in bots.moves(name, game):
        if isinstance(move, float):
            game.tick(move)
            since += move
        elif game.handle(move):
            since = 0.0
        assert since < 8


def test_one_slip_and_a_skip_cost_no_wait():
    game = new_game("math")
    for line in ("99999", "skip"):
        lines.enter(game, line)
    assert lines.enter(game, str(math.solve(game.status)))
    assert (game.solved, game.advances) == (1, 1)


def test_the_wait_grows_but_has_an_end():
    game, waits = new_game("math"), []
    for number in range(12):
        lines.enter(game, str(9000 + number))
        waits.append(game.wait.left)
        game.tick(game.wait.left)
    assert waits == [0, 0, 4, 8, 12, 16, 20, 24, 28, 30, 30, 30]
    assert game.advances == 0


def test_free_play_has_no_wait():
    game = new_game("math", alarm=False)
    assert all(lines.enter(game, str(9000 + number)) for number in range(9))


def test_a_terminal_waits_by_the_real_clock(monkeypatch):
    now = [100.0]
    monkeypatch.setattr(wait.time, "monotonic", lambda: now[0])
    game = new_game("words")
    for _ in range(2):
        lines.enter(game, "new word")
    answer = words.answers(game.status)[0]
    now[0] += 9
    assert not lines.enter(game, answer)
    assert (game.done, lines.prompt(game)[0]) == (0, "Think for 1 second first.")
    now[0] += 1
    assert lines.enter(game, answer)
    assert game.done == 1


@pytest.mark.parametrize(
    ("name", "way"),
    [*product(["math", "words", "scrabble"], ["re-roll", "enumerate"]), ("magic", "enumerate")],
)
def test_the_window_counts_the_wait_down(name, way):
    for seed in range(9):  # A lucky bot can win with no wait.
        game = new_game(name, seed)
        moves = lazy.WAYS[way](name, game, Random(0))
        while not game.wait and game.outcome != "won":
            bots.make_move(game, next(moves))
        if game.wait:
            break
    screen = GameScreen(registry.load(name), game)
    seconds = round(game.wait.left)
    screen.tick(1)
    assert game.message.endswith(f"Think for {seconds - 1} seconds first.")
    assert screen.animating
    assert text_faults(screen, SMALL) == []
    screen.tick(seconds)
    assert "Think" not in game.message


def test_a_plug_in_advances_only_on_a_new_high():
    game = plug_ins._Game("other", registry.load("math").make, Random(0), Setup())
    seen = []
    for game.real.solved in (0, 1, 0, 1, 2):
        seen.append(game.advances)
    assert seen == [0, 1, 1, 1, 2]
