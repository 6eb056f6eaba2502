"""The search and the turn-taking that the board games share."""

from random import Random

import pytest

from smartalarm_games import registry
from smartalarm_games.catalog.duel.search import Search, Strength
from smartalarm_games.game import DIFFICULTIES, BadOption, Key, Pick, Setup
from smartalarm_games.window.game_screen import GameScreen
from tests.games import bots
from tests.games.bots.duel import FRAME, PONDER, await_reply, look_ahead, place_of
from tests.games.drawing import SMALL, draw, text_faults

TWO_PLAYERS = Setup(alarm=False, options={"players": "2"})


@pytest.fixture(params=["connect4", "othello", "dots"])
def info(request):
    return registry.load(request.param)


def play_at_random(game, random):
    while await_reply(game).awaiting_move:
        game.tick(PONDER)
        assert game.handle(Pick(place_of(game, random.choice(game.legal))))
    return game


def after_random_moves(info, count, random):
    position = info.make(random, Setup()).position
    for _ in range(count):
        position = position.play(random.choice(position.moves()))
    return position


def minimax(position, move, depth):
    after = position.play(move)
    changed = after.turn != position.turn
    replies = after.candidates() if depth - changed else []
    value = max((minimax(after, reply, depth - changed) for reply in replies), default=after.value())
    return -value if changed else value


def test_pruning_never_changes_the_value_of_the_choice(info):
    for seed in range(6):
        position = after_random_moves(info, 6, Random(seed))
        values = {move: minimax(position, move, 3) for move in position.candidates()}
        assert values[look_ahead(position, 3, Random(seed))] == max(values.values())


def test_each_step_searches_a_fixed_number_of_nodes(info):
    search = Search(after_random_moves(info, 2, Random(0)), Strength(9, 0), Random(0), 50)
    for step in range(1, 20):
        search.step()
        assert (search.nodes, search.finished) == (50 * step, False)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_the_computer_answers_within_300_ms_of_frames(info, difficulty):
    game, random = info.make(Random(0), Setup(difficulty, alarm=False)), Random(1)
    while not game.over:
        before = game.moves_made
        if game.thinking:
            for _ in range(17):
                game.tick(FRAME)
        else:
            game.handle(Pick(place_of(game, random.choice(game.legal))))
        assert game.moves_made > before


def test_random_play_rarely_wins(info):
    games = [play_at_random(info.make(Random(seed), Setup()), Random(-seed)) for seed in range(100)]
    assert sum(game.outcome == "won" for game in games) < 5


def test_nobody_moves_for_the_computer(info):
    game = await_reply(info.make(Random(0), Setup()))
    game.handle(Pick(place_of(game, game.legal[0])))
    position = game.position
    assert game.status.endswith("the computer is thinking")
    assert not game.handle(Pick(place_of(game, game.legal[0])))
    assert not game.handle(Key("space"))
    assert game.position == position


def test_the_cursor_stops_at_the_edge(info):
    game = info.make(Random(0), Setup())
    steps = game.cursor[1]
    for place in [*reversed(range(steps)), 0]:
        assert not game.handle(Key("left"))
        assert game.cursor[1] == place


@pytest.mark.parametrize("by_key", [True, False])
def test_a_lost_alarm_shows_the_result_and_starts_another_game(info, by_key):
    game = play_at_random(info.make(Random(0), Setup()), Random(0))
    assert game.outcome == "lost"
    assert game.message.startswith("The computer wins")
    assert not game.handle(Key("space"))
    game.tick(3)
    assert game.outcome == "lost"
    if by_key:
        assert not game.handle(Key("space"))
    else:
        game.tick(2)
    assert (game.outcome, game.last_move, game.message) == ("playing", None, "")


def test_the_best_score_is_the_longest_run_of_wins(info):
    game = info.make(Random(0), Setup(1, alarm=False))
    while game.saved["best"] < 2:
        losses = game.wins[1]
        bots.win(info.name, game)
        game.handle(Key("space"))
    assert game.wins[1] == losses
    assert play_at_random(game, Random(0)).outcome == "lost"
    game.tick(60)
    assert game.outcome == "lost"
    game.handle(Key("space"))
    bots.win(info.name, game)
    assert game.saved["best"] == 2


def test_two_players_take_turns_to_start_and_set_no_best_score(info):
    game = info.make(Random(0), TWO_PLAYERS)
    assert game.status.endswith("player 1 to move")
    game.handle(Pick(place_of(game, game.legal[0])))
    game.tick(1)
    assert game.status.endswith("player 2 to move")
    play_at_random(game, Random(0))
    assert game.message.startswith(f"Player {game.winner + 1} wins")
    assert (game.outcome, game.saved["best"]) == ("won", 0)
    assert text_faults(GameScreen(info, game), SMALL) == []
    assert game.handle(Key("space"))
    assert game.status.endswith("player 2 to move")


def test_an_alarm_is_always_against_the_computer(info):
    assert info.make(Random(0), Setup(options={"players": "2"})).names == ("You", "Computer")
    with pytest.raises(BadOption):
        info.options[0].check("3")


def test_every_move_can_be_clicked(info):
    game = info.make(Random(0), Setup())
    canvas = draw(GameScreen(info, game))
    picks = {canvas.pick((x, y)) for x in range(360, 920, 20) for y in range(130, 670, 20)}
    assert picks - {None} == {Pick(place_of(game, move)) for row in game.layout for move in row}


def test_waiting_for_the_first_move_is_still(info):
    screen = GameScreen(info, info.make(Random(0), Setup()))
    for _ in range(60):
        screen.tick(FRAME)
    assert screen.game.awaiting_move
    assert not screen.animating
