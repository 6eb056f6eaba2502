from itertools import pairwise

from smartalarm_games.catalog.tetris.board import COLUMNS, EMPTY, ROWS
from smartalarm_games.game import Key, Text

SECONDS_PER_TAP = 0.1


def tap(action):
    yield Key(action)
    yield Key(action, down=False)
    yield SECONDS_PER_TAP


def untidiness(board):
    columns = ["".join(column).lstrip(EMPTY) for column in zip(*board.without_full_rows().rows, strict=True)]
    heights = list(map(len, columns))
    holes = sum(column.count(EMPTY) for column in columns)
    return 2 * sum(heights) + 6 * holes + sum(abs(a - b) for a, b in pairwise(heights))


def best_place(board, piece):
    top = next((index for index, row in enumerate(board.rows) if row.strip(EMPTY)), ROWS)
    places, shapes = [], set()
    while piece.shape not in shapes:
        shapes.add(piece.shape)
        for column in range(COLUMNS):
            above = piece.moved(max(0, top - len(piece.shape)) - piece.row, column - piece.column)
            if board.fits(above):
                places.append(board.landing(above))
        piece = piece.turned()
    return min(places, key=lambda place: untidiness(board.with_piece(place)))


def steer(game, target):
    """The next key toward the target; Space once there, or if the way is shut."""
    piece, fits = game.piece, game.board.fits
    if piece.shape != target.shape:
        return "up" if fits(piece.turned()) else "down" if fits(piece.moved(1, 0)) else "space"
    if piece.column > target.column and fits(piece.moved(0, -1)):
        return "left"
    if piece.column < target.column and fits(piece.moved(0, 1)):
        return "right"
    return "space"


def play(game):
    while game.outcome != "won":
        if game.outcome == "lost":
            yield Text("r")
        target, placed = best_place(game.board, game.piece), game.pieces_placed
        while game.pieces_placed == placed:
            yield from tap(steer(game, target))
