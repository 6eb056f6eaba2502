"""A QR code that is drawn in the terminal."""

import os
import shutil
import sys

from smartalarm_cli import columns
from smartalarmd.messages.language import tr

# These are pure black and white in the 256-color palette, which a terminal's theme leaves alone.
_BLACK, _WHITE = 16, 231
_RESET = "\x1b[0m"
# One character shows two squares. The key says whether the upper and the lower one have ink.
_BLOCKS = {(1, 1): "█", (1, 0): "▀", (0, 1): "▄", (0, 0): " "}


def for_stdout(text: str) -> list[str]:
    """The lines of the best code that this output can show, or a sentence that says why there is none."""
    has_color = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    has_blocks = sys.stdout.encoding.lower().startswith("utf")
    if not (has_color or has_blocks):
        return [tr("The QR code needs UTF-8 or colors, so type the address.")]
    room = min(columns.SCREEN, shutil.get_terminal_size().columns)
    if not (lines := draw(text, room, has_color, has_blocks)):
        return [tr("The QR code does not fit here, so type the address.")]
    return lines if has_color else [*lines, tr("With no colors, the code is drawn for a dark background.")]


def draw(text: str, room: int, has_color: bool, has_blocks: bool) -> list[str]:
    """The code in at most `room` columns. There are no lines if it does not fit."""
    import segno

    code = segno.make_qr(text, error="l")
    # The standard asks for a margin of four squares. Cameras manage with two.
    spare = (room if has_blocks else room // 2) - len(code.matrix)
    if (margin := min(4, spare // 2)) < 2:
        return []
    rows = [tuple(row) for row in code.matrix_iter(border=margin)]
    if not has_blocks:
        return [
            "".join(f"\x1b[48;5;{_BLACK if dark else _WHITE}m  " for dark in row) + _RESET for row in rows
        ]
    rows.append(rows[0])  # A code has an odd number of rows, so one more row of margin completes a line.
    if not has_color:  # The ink is then the text's own color, which is light in most terminals.
        rows = [tuple(1 - dark for dark in row) for row in rows]
    pairs = (zip(upper, lower, strict=True) for upper, lower in zip(rows[::2], rows[1::2], strict=True))
    lines = ["".join(_BLOCKS[squares] for squares in pair) for pair in pairs]
    return [f"\x1b[38;5;{_BLACK};48;5;{_WHITE}m{line}{_RESET}" for line in lines] if has_color else lines
