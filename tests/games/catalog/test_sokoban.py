import csv
from random import Random
from unittest import mock

import pygame
import pytest

from smartalarm_games.catalog.sokoban import GAME
from smartalarm_games.catalog.sokoban.level import Level
from smartalarm_games.catalog.sokoban.pack import Pack, read_pack
from smartalarm_games.catalog.sokoban.rules import Sokoban
from smartalarm_games.catalog.sokoban.solver import TooHard, solve
from smartalarm_games.catalog.sokoban.view import Grid
from smartalarm_games.game import BadOption, Key, Pick, Setup, Text
from smartalarm_games.window.game_screen import WIN_SECONDS, GameScreen
from tests.games import bots
from tests.games.drawing import SMALL, click, draw, text_faults
from tests.harness import CHECKOUT

PUBLIC = CHECKOUT.parent / "shared/data/sokoban"
needs_microban = pytest.mark.skipif(not PUBLIC.exists(), reason="Microban is not part of the project")

HALL = "#######\n#     #\n#@$  .#\n#     #\n#######\n"
NOOK = "  ####\n###  #\n#@$ .#\n######\n"
QUEUE = "########\n#      #\n#@$$ ..#\n#      #\n########\n"
CORNERED = "#####\n#$@.#\n#####\n"
NO_PLAYER = "#####\n# $.#\n#####\n"


def level(text):
    [entry] = entries(Pack(text))
    return entry.level


def tap(game, *names):
    for name in names:
        counted = game.handle(Key(name) if len(name) > 1 else Text(name))
        game.handle(Key(name, down=False))
    return counted


@pytest.fixture
def pack_file(tmp_path):
    def write(data):
        (path := tmp_path / "pack.xsb").write_bytes(data if isinstance(data, bytes) else data.encode())
        return str(path)

    return write


@pytest.fixture
def play(pack_file):
    def start(*boards, alarm=False, saved=()):
        return Sokoban(Random(0), Setup(2, alarm, dict(saved), {"levels": pack_file("\n".join(boards))}))

    return start


def test_a_push_moves_one_box_and_a_box_is_never_pulled(play):
    game = play(HALL)
    assert tap(game, "right")
    assert game.position == ((2, 2), {(2, 3)}, "right", 1, 1)
    assert tap(game, "left")
    assert game.position == ((2, 1), {(2, 3)}, "left", 2, 1)


@pytest.mark.parametrize(("board", "direction"), [(HALL, "left"), (QUEUE, "right"), (CORNERED, "left")])
def test_a_blocked_move_is_not_play(play, board, direction):
    game = play(board)
    before = game.position
    assert not tap(game, direction)
    assert game.position == before


@pytest.mark.parametrize("name", ["u", "backspace", "r", "tab", "space", "enter", "n", "x"])
def test_keys_with_nothing_to_do_are_not_play(name):
    assert not tap(Sokoban(Random(0), Setup()), name)


def test_the_last_box_on_a_goal_wins(play):
    game = play(HALL)
    tap(game, "right", "right")
    assert (game.outcome, game.status) == ("playing", "Sokoban level 1: 0 of 1 box")
    tap(game, "right")
    assert (game.outcome, game.message) == ("won", "Solved in 3 moves, the fewest possible.")


@pytest.mark.parametrize(("undo", "restart"), [("u", "r"), ("U", "R"), ("backspace", "tab")])
def test_undo_takes_back_a_push_and_a_restart(play, undo, restart):
    game = play(HALL)
    start = game.position
    tap(game, "right")
    pushed = game.position
    assert tap(game, "right", undo)
    assert game.position == pushed
    assert tap(game, restart)
    assert game.position == start
    assert tap(game, undo)
    assert game.position == pushed


@pytest.mark.parametrize("letter", "szru")
def test_the_letter_of_a_direction_key_does_nothing_on_any_layout(play, letter):
    game = play(HALL)
    assert game.handle(Key("down"))
    assert not game.handle(Text(letter))
    assert game.position.player == (3, 1)


def test_a_stuck_box_is_pointed_out_until_it_is_undone(play):
    game = play(HALL)
    tap(game, "up", "right", "down")
    assert (game.stuck, game.outcome) == ({(3, 2)}, "playing")
    assert game.message == "A box is stuck. Undo or restart."
    tap(game, "u")
    assert (game.stuck, game.message) == (set(), "")


def test_two_boxes_side_by_side_on_a_wall_are_stuck():
    jam = level("########\n#@$$ ..#\n#      #\n########")
    assert jam.stuck(jam.boxes) == {(1, 2), (1, 3)}
    assert jam.stuck(frozenset({(1, 2), (1, 4)})) == set()


def test_a_click_walks_round_boxes_and_pushes_only_a_neighbour(play):
    game = play(HALL)
    assert game.handle(Pick((2, 4)))
    assert (game.position.player, game.position.moves, game.position.pushes) == ((2, 4), 5, 0)
    assert not any(game.handle(Pick(cell)) for cell in [(2, 2), (2, 4), (0, 0), (9, 9)])
    assert tap(game, "u")
    assert game.handle(Pick((2, 2)))
    assert game.position.boxes == {(2, 3)}


def test_the_mouse_alone_plays_a_pack(play):
    screen = GameScreen(GAME, game := play(NOOK, HALL))
    assert click(screen, "Next")
    draw(screen)
    for column, button in ((2, "Undo"), (2, "Restart"), (2, None), (3, None), (4, None)):
        assert screen.handle(screen.pick(Grid(game.level).square((2, column)).center))
        assert button is None or click(screen, button)
    assert game.outcome == "won"
    screen.tick(WIN_SECONDS)
    assert click(screen, "Previous")
    assert game.level == level(NOOK)


def test_the_screen_moves_only_after_a_move_and_the_kept_room_matches_a_fresh_one(play):
    screen = GameScreen(GAME, game := play(NOOK, HALL))
    draw(screen)
    assert not screen.animating
    tap(screen, "n", "right")
    draw(screen)
    assert screen.animating
    screen.tick(0.2)
    assert not screen.animating
    kept, fresh = (pygame.image.tobytes(draw(s).surface, "RGB") for s in (screen, GameScreen(GAME, game)))
    assert kept == fresh


def test_a_packs_levels_keep_their_numbers_and_wrap(play):
    game = play(HALL, NO_PLAYER, NOOK, QUEUE)
    visited = []
    for keys in (["n"], ["n"], ["n"], ["p"], ["3", "enter"], ["2", "enter"], ["1", "backspace", "enter"]):
        tap(game, *keys)
        visited.append(game.entry.number)
    assert visited == [3, 4, 1, 4, 3, 3, 3]


def test_the_best_run_counts_different_levels(play):
    game = play(HALL, NOOK, saved={"best": 1})
    bests = []
    for key in ("space", "space", "space"):
        bots.win("sokoban", game)
        bests.append(game.saved["best"])
        assert tap(game, key)
    assert bests == [1, 2, 2]


def test_an_alarm_ignores_a_pack(play):
    assert play(HALL, alarm=True).level == Sokoban(Random(0), Setup()).level


def test_an_impossible_level_says_so(play):
    assert play(CORNERED, HALL).message == "This level has no solution. Press N for the next."


@pytest.mark.parametrize(
    ("difficulty", "boxes", "fewest", "most"),
    [(1, {2}, 10, 19), (2, {2, 3}, 20, 40), (3, {3}, 35, 50), (4, {3}, 45, 65), (5, {4}, 50, 80)],
)
def test_levels_meet_their_grade_by_a_forward_search(difficulty, boxes, fewest, most):
    games = [Sokoban(Random(seed), Setup(difficulty)) for seed in range(8)]
    assert {len(game.level.boxes) for game in games} == boxes
    assert len({game.level for game in games}) == 8
    for game in games:
        assert fewest <= len(solve(game.level, 10**6)) == game.shortest <= most


def test_the_solver_finds_the_shortest_way_or_none_or_gives_up():
    assert solve(level(HALL), 100) == ["right"] * 3
    assert solve(level(CORNERED), 100) is None
    with pytest.raises(TooHard):
        solve(level(QUEUE), 5)


@pytest.mark.parametrize(
    "data",
    [
        NOOK.replace(" ", "-"),
        NOOK.replace(" ", "_"),
        NOOK.replace("\n", "\r\n"),
        NOOK.replace("\n", "\r"),
        NOOK.replace("\n", "  ; a # note\n"),
        NOOK.replace("@$", "pb"),
        "\t" + NOOK.replace("\n", "\n\t"),
        NOOK.encode("utf-8-sig"),
        NOOK.encode("utf-16"),
        "2-4#\n3#2-#\n#@$-.#\n6#",
        "2-4#|3#2-#|#@$-.#|3(2#)",
        f"##########\n\n; ###\n{NOOK}Comment:\n####\n#  #\nComment-End:\n",
    ],
)
def test_every_spelling_is_the_same_level(pack_file, data):
    pack = read_pack(pack_file(data))
    assert ([entry.level for entry in entries(pack)], pack.faults()) == ([level(NOOK)], [])


def test_squares_are_read_with_what_lies_under_them():
    read = level("######\n#+$* #\n######")
    assert (read.player, read.boxes, read.goals) == ((1, 1), {(1, 2), (1, 3)}, {(1, 1), (1, 3)})


def test_titles_above_and_below(pack_file):
    text = f"Crate #1\n{HALL}\n#2\n{HALL}\n; 3\n'Café'\n\n{HALL}\n{HALL}Title: No. #4\nAuthor: Me\n\n{HALL}"
    pack = read_pack(pack_file(f"{text}\n## End ##\n{HALL}".encode("latin-1")))
    assert [entry.title for entry in entries(pack)] == ["Crate #1", "#2", "Café", "No. #4", "", "## End ##"]
    assert pack.faults() == []


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        (NO_PLAYER, "it needs one player and has 0"),
        ("6#|#@@$.#|6#", "it needs one player and has 2"),
        ("6#|#@$$.#|6#", "its boxes (2) and goals (1) differ in number"),
        ("4#|#@*#|4#", "it has no box to move"),
        ("#####\n#@$.\n#####", "its wall has a gap"),
        ("6#|#@$#.#|6#", "a box or a goal is out of reach"),
        ("######\n#@$x.#\n######", "'x' is not a Sokoban square"),
        ("5#|#@$.#|5(#", "a bracket is not closed"),
        ("99(99(99(99(99(#)))))|#", "it is larger than 64 by 64"),
    ],
)
def test_a_bad_level_is_named_and_the_others_load(pack_file, board, reason):
    path = pack_file(f"{HALL}\n; Broken\n{board}\n\n{NOOK}")
    assert GAME.options[0].check(path) == [f'Level 2 "Broken", at line 8, is skipped: {reason}.']
    assert [entry.number for entry in entries(read_pack(path))] == [1, 3]


def test_an_unusable_file_is_refused(pack_file, tmp_path):
    [option] = GAME.options
    for path, reason in ((tmp_path / "absent", "Cannot read"), (tmp_path, "must be a text file")):
        with pytest.raises(BadOption, match=reason):
            option.check(str(path))
    for data in ("", bytes(range(256)), NO_PLAYER):
        with pytest.raises(BadOption, match="no playable level"):
            option.check(pack_file(data))


def test_a_packs_text_is_legible(play):
    assert text_faults(GameScreen(GAME, play(f"; The long hall\n{HALL}", NOOK)), SMALL) == []


@needs_microban
def test_microban_loads_and_the_solver_meets_its_optima():
    game = Sokoban(Random(0), Setup(alarm=False, options={"levels": str(PUBLIC / "microban.xsb")}))
    assert [entry.number for entry in entries(game.pack)] == list(range(1, 156))
    optima = list(csv.DictReader((PUBLIC / "microban-optimal.tsv").read_text().splitlines(), delimiter="\t"))
    assert len(optima) == 59
    for row in optima:
        tap(game, *row["level"], "enter")
        tap(game, *solve(game.level, 10**6))
        assert (game.outcome, game.position.moves) == ("won", int(row["min_moves"])), row
        assert game.position.pushes >= int(row["pushes_at_min_moves"]), row


def entries(pack):
    return [*filter(None, map(pack.entry, range(1, pack.size + 1)))]


def test_a_large_pack_is_opened_without_building_every_level(play):
    with mock.patch("smartalarm_games.catalog.sokoban.pack.Level", wraps=Level) as built:
        game = play(*[HALL] * 5000, NOOK)
        tap(game, "p")
    assert (game.entry.number, game.level) == (5001, level(NOOK)) and built.call_count < 10
