"""Draws Wordle: the board on the left, and the keyboard on the right."""

import math

from smartalarm_games.catalog import dictionary
from smartalarm_games.catalog.common.drawing import AnimatedView, draw_stats
from smartalarm_games.catalog.wordle.rules import HINT_KEY, HINT_PRICE, LENGTH, Mark, Wordle
from smartalarm_games.window.kit import Box, Canvas, theme, widgets
from smartalarmd.messages.language import _, tr, translate

BOARD = theme.STAGE._replace(width=400)
SIDE = Box(BOARD.right + 24, BOARD.y, theme.STAGE.width - BOARD.width - 24, BOARD.height)
CARD = SIDE._replace(height=180)
ACTION = Box(SIDE.x, CARD.bottom + 14, SIDE.width, 54)
KEYBOARD = Box(SIDE.x, SIDE.bottom - 278, SIDE.width, 278)
COMMAND_COLUMNS = 3  # Enter and Delete flank the last row of letters, and need the room of this many keys.
GAP = 7
LEGEND = {Mark.CORRECT: _("Right place"), Mark.PRESENT: _("Elsewhere"), Mark.ABSENT: _("Not in it")}


class WordleView(AnimatedView[Wordle]):
    """Turns the tiles of a new guess over, and shakes a guess that is refused."""

    def __init__(self) -> None:
        super().__init__()
        self._reveal = self._animate(0.7, lambda game: len(game.guesses))
        self._refusal = self._animate(0.4, lambda game: game.refusals)

    def draw(self, game: Wordle, canvas: Canvas) -> None:
        pitch = min((BOARD.height + GAP) / game.tries, (BOARD.width - 32) / LENGTH)
        board = Box.around(BOARD.center, pitch * LENGTH - GAP, pitch * game.tries - GAP)
        for row in range(game.tries):
            for column in range(LENGTH):
                self._draw_cell(game, canvas, board.cell(row, column, game.tries, LENGTH, GAP), row, column)
        _draw_card(game, canvas)
        _draw_keyboard(game, canvas)
        if game.outcome == "lost":
            widgets.hint_row(canvas, ACTION, [(tr("Space"), tr("Try another word"), "space")], size=26)
        elif game.outcome == "playing" and not game.alarm:
            offer = tr("Hint for {price} coins", price=HINT_PRICE)
            widgets.hint_row(canvas, ACTION, [(HINT_KEY, offer, HINT_KEY)], size=26)

    def _draw_cell(self, game: Wordle, canvas: Canvas, box: Box, row: int, column: int) -> None:
        size = box.height * 0.62
        if row < len(game.guesses):
            letter, mark = game.guesses[row].letters[column]
            # The newest row's tiles turn over one after another.
            is_newest = row == len(game.guesses) - 1
            turn = min(1, max(0, self._reveal.fraction * 3 - column / 2)) if is_newest else 1
            height = box.height * abs(math.cos(turn * math.pi))
            tile = Box.around(box.center, box.width, height)
            with canvas.clipped(tile):
                _draw_tile(canvas, tile, letter, mark if turn > 0.5 else None, size)
        elif row == len(game.guesses) and game.outcome == "playing":
            box = box.moved(self._refusal.shake, 0)
            if column < len(game.typed):
                _draw_tile(canvas, box, game.typed[column], None, size)
            else:
                outline = theme.ACCENT if column == len(game.typed) else theme.OUTLINE
                canvas.box(box, outline, radius=10, stroke=3)
                canvas.text(game.hints.get(column, ""), box.center, size * 0.8, theme.GREEN)
        else:
            canvas.box(box, theme.PANEL, radius=10)


def _draw_tile(canvas: Canvas, box: Box, letter: str, mark: Mark | None, size: float) -> None:
    """Correct is a solid square, present a ring, and absent is struck through."""
    ink = theme.TEXT
    if mark == Mark.CORRECT:
        canvas.box(box, theme.GREEN, radius=10)
        ink = theme.BACKGROUND
    elif mark == Mark.PRESENT:
        canvas.box(box, theme.YELLOW, radius=box.width / 2, stroke=5)
        ink = theme.YELLOW
    elif mark == Mark.ABSENT:
        canvas.box(box, theme.PANEL, radius=10)
        (x, y), reach = box.center, min(box.width, box.height) * 0.34
        canvas.line((x - reach, y + reach), (x + reach, y - reach), theme.OUTLINE, 3)
        ink = theme.MUTED
    else:
        canvas.box(box, theme.RAISED, radius=10)
    canvas.text(letter, box.center, size, ink, bold=True)


def _draw_card(game: Wordle, canvas: Canvas) -> None:
    canvas.box(CARD, theme.PANEL, radius=24)
    coins, streak = (tr("Coins"), game.saved["coins"], theme.YELLOW), (tr("In a row"), game.saved["streak"])
    draw_stats(canvas, CARD._replace(height=112), coins, streak, (tr("Best"), game.saved["best"]))
    for column, (mark, label) in enumerate(LEGEND.items()):
        meaning = translate(label)
        cell = CARD.cell(0, column, 1, 3, 0)
        room = cell.width - 72
        x = cell.center[0] - (min(room, canvas.measure(meaning, 24)) + 56) / 2
        sample = Box(x, CARD.bottom - 62, 44, 44)
        _draw_tile(canvas, sample, "A", mark, 24)
        canvas.text(
            meaning, (sample.right + 12, sample.center[1]), 24, theme.MUTED, align="left", max_width=room
        )


def _draw_keyboard(game: Wordle, canvas: Canvas) -> None:
    marks = game.key_marks
    rows = dictionary.letters().keyboard
    columns = max(*map(len, rows), len(rows[-1]) + COMMAND_COLUMNS)
    for row, letters in enumerate(rows):
        indent = (columns - len(letters)) / 2
        for column, letter in enumerate(letters):
            key = KEYBOARD.cell(row, indent + column, 3, columns, GAP)
            if letter in marks:
                canvas.hotspot(key, letter)
                _draw_tile(canvas, key, letter, marks[letter], 36)
            else:
                widgets.button(canvas, key, letter, letter, size=36)
    span = (columns - len(rows[-1])) / 2
    enter, delete = (KEYBOARD.cell(2, column, 3, columns, GAP, span=span) for column in (0, columns - span))
    widgets.button(canvas, enter, tr("Enter"), "enter", size=26, fill=theme.ACCENT, ink=theme.BACKGROUND)
    widgets.button(canvas, delete, tr("Delete"), "backspace", size=26)
