"""The games' colours and type, as a palette and a style sheet. Lengths grow with the window."""

import re
from pathlib import Path

from PySide6.QtGui import QColor, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

import smartalarmd
from smartalarm_games.window import theme

COLORS = {name.lower(): QColor(*value) for name, value in vars(theme).items() if type(value) is tuple}
ICON = str(Path(smartalarmd.__file__).parent / "platform/linux/icon.svg")
# At this size of the window, a length is as many pixels as the code says.
USUAL_SIZE = (1000, 660)
_SCALES = (0.8, 0.9, 1, 1.15, 1.3, 1.5, 1.75, 2, 2.5, 3)
scale: float = 1


def px(length: float) -> int:
    return round(length * scale)


def scale_for(width: int, height: int) -> float:
    room = min(width / USUAL_SIZE[0], height / USUAL_SIZE[1])
    return max((step for step in _SCALES if step <= room), default=_SCALES[0])


def style_sheet() -> str:
    sheet = Path(__file__).with_suffix(".qss").read_text()
    sheet = re.sub(r"\$(\w+)", lambda name: COLORS[name[1]].name(), sheet)
    return re.sub(r"(\d+)px", lambda length: f"{px(int(length[1]))}px", sheet)


def load_fonts() -> None:
    for weight in ("Medium", "Bold"):
        QFontDatabase.addApplicationFont(str(Path(theme.__file__).parent / f"fonts/Inter-{weight}.otf"))


def install() -> None:
    """The palette is for what the style sheet does not reach, such as the parts of the file dialog."""
    load_fonts()
    palette, roles = QPalette(COLORS["raised"], COLORS["background"]), QPalette.ColorRole
    for name, used_for in {
        "text": (roles.WindowText, roles.Text, roles.ButtonText),
        "panel": (roles.Base, roles.AlternateBase),
        "accent": (roles.Highlight,),
        "background": (roles.HighlightedText,),
        "muted": (roles.PlaceholderText,),
    }.items():
        for role in used_for:
            palette.setColor(role, COLORS[name])
    palette.setColor(QPalette.ColorGroup.Disabled, roles.Text, COLORS["outline"])
    QApplication.setPalette(palette)
