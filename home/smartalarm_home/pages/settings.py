"""The settings screen: sections on the left, and the settings of one of them on the right."""

from collections.abc import Callable, Sequence

from smartalarm_games import registry
from smartalarm_games.game import TITLE_PREFIX, Input, Text, pressed
from smartalarm_games.window.focus import outline
from smartalarm_games.window.kit import Box, Canvas, theme, widgets
from smartalarm_games.window.screen import Destination, Home, Still
from smartalarm_home.models.setting_list import SECTIONS, Section, Setting
from smartalarm_home.models.settings import SettingsModel
from smartalarm_home.pages.typing_dialog import TypingDialog

_TAB = Box(48, 104, 232, 60)
_ROWS = Box(304, 104, 928, 564)
_NEWS = Box(304, 672, 928, 56)
_SHOWN = 6
_MOVES = {"down": 1, "wheeldown": 1, "up": -1, "wheelup": -1}


class SettingsScreen(Still[Destination]):
    """Run it as `shell.run(SettingsScreen(shell.wake))`. It releases what it holds when it ends."""

    is_typing = True

    def __init__(self, wake: Callable[[], None], sections: Sequence[Section] = SECTIONS) -> None:
        self.model = SettingsModel(wake, [info.name for info in registry.installed()])
        self._sections = sections
        self._page = self._row = self._first = 0
        self._dialog: TypingDialog | None = None
        self._is_submitted = False  # The dialog stays until its value is accepted, so nothing typed is lost.

    @property
    def title(self) -> str:
        if self.model.problem or not (setting := self._setting):
            return f"{TITLE_PREFIX}Settings. {self.model.problem or self._section.title}"
        value = "…" if self._dialog or self.model.is_saving else setting.shown(self.model.values[setting.key])
        return f"{TITLE_PREFIX}Settings. {setting.label}: {value}"

    @property
    def _section(self) -> Section:
        return self._sections[self._page]

    @property
    def _setting(self) -> Setting | None:
        return self._section.settings[self._row] if self._section.settings else None

    def tick(self, dt: float) -> None:
        self.model.deliver()
        if self._is_submitted and not self.model.is_saving:
            self._is_submitted = False
            self._dialog = self._dialog if self.model.problem else None

    def close(self) -> None:
        self.model.close()
        super().close()

    def handle(self, input: Input) -> None:
        name = pressed(input)
        if not name:
            return
        self.model.problem = ""
        if not (self._dialog and self._setting):
            self._press("" if isinstance(input, Text) else name)
        elif isinstance(input, Text) or name not in ("enter", "escape"):
            self._dialog.handle(input)
        elif name == "enter":
            self.model.set(self._setting, self._dialog.typed.text)
            self._is_submitted = True
        else:
            self._dialog, self._is_submitted = None, False

    def _press(self, name: str) -> None:
        match name.split(":"):
            case ["escape"]:
                self._leave(Home())
            case ["tab" | "backtab"]:
                self._turn_to((self._page + (1 if name == "tab" else -1)) % len(self._sections))
            case ["section", number]:
                self._turn_to(int(number))
                if self._section.opens:
                    self._leave(self._section.opens)
            case ["enter"] if self._section.opens:
                self._leave(self._section.opens)
            case ["row", number, action]:
                self._move_to(int(number))
                self._press(action)
            case ["pageup" | "pagedown"]:
                first = self._first + (_SHOWN if name == "pagedown" else -_SHOWN)
                self._first = self._row = max(0, min(first, len(self._section.settings) - _SHOWN))
            case _ if name in _MOVES:
                self._move_to(self._row + _MOVES[name])
            case _ if self._setting:
                self._change(self._setting, name)

    def _change(self, setting: Setting, name: str) -> None:
        if name == "enter" and setting.can_type:
            value = self.model.values[setting.key]
            self._dialog = TypingDialog(setting.label, setting.help, "" if value == "off" else value)
        elif name in ("left", "right", "enter", "space"):
            self.model.step(setting, -1 if name == "left" else 1)
        elif name == "f4":
            self.model.set(setting, "")

    def _turn_to(self, page: int) -> None:
        self._page, self._row, self._first = page, 0, 0

    def _move_to(self, row: int) -> None:
        self._row = max(0, min(row, len(self._section.settings) - 1))
        self._first = max(min(self._first, self._row), self._row - _SHOWN + 1)

    def _leave(self, destination: Destination) -> None:
        self.model.close()
        self.result = destination

    def draw(self, canvas: Canvas) -> None:
        if self._dialog:
            self._dialog.draw(canvas, self.model.problem)
            return
        section, count = self._section, len(self._section.settings)
        canvas.text("Settings", (48, 56), theme.HEADING, align="left", bold=True)
        canvas.text(section.about, (_ROWS.x + 4, 60), 24, theme.MUTED, align="left", max_width=_ROWS.width)
        for index, other in enumerate(self._sections):
            fill, ink = (theme.ACCENT, theme.BACKGROUND) if other is section else (theme.PANEL, theme.TEXT)
            box = _TAB.moved(0, 68 * index)
            widgets.button(canvas, box, other.title, f"section:{index}", size=26, fill=fill, ink=ink)
        for row in range(self._first, min(count, self._first + _SHOWN)):
            self._draw_row(canvas, _ROWS.cell(row - self._first, 0, _SHOWN, 1, 10), row)
        hints = [("Tab", "Next section", "tab")]
        if section.opens:
            widgets.button(canvas, Box.around(_ROWS.center, 360, 72), f"Open {section.title}", "enter")
        if count > _SHOWN:
            track = Box(_ROWS.right + 14, _ROWS.y, 6, _ROWS.height)
            canvas.box(track, theme.PANEL)
            canvas.box(
                track.cell(self._first, 0, count, 1, 0)._replace(height=track.height * _SHOWN / count),
                theme.MUTED,
            )
            hints += [("PgUp", "Back up", "pageup"), ("PgDn", "More", "pagedown")]
        if self._setting and not self.model.is_default(self._setting):
            hints.append(("F4", "Reset", "f4"))
        news = self.model.problem or "".join(self.model.mistakes[:1])
        widgets.paragraph(canvas, _NEWS, news, theme.RED if self.model.problem else theme.YELLOW)
        widgets.footer(canvas, [*hints, ("Esc", "Back", "escape")])

    def _draw_row(self, canvas: Canvas, box: Box, row: int) -> None:
        setting, y = self._section.settings[row], box.center[1]
        canvas.hotspot(box, f"row:{row}:")
        canvas.box(box, theme.PANEL)
        outline(canvas, box.inset(3), row == self._row)
        canvas.text(setting.label, (box.x + 20, y - 17), 26, align="left", bold=True, max_width=560)
        canvas.text(setting.help, (box.x + 20, y + 19), 21, theme.MUTED, align="left", max_width=590)
        value = Box(box.right - 306, y - 26, 292, 52)
        if len(self.model.choices(setting)) > 1:
            for label, action, x in (("←", "left", value.x), ("→", "right", value.right - 44)):
                widgets.button(
                    canvas, Box(x, value.y, 44, 52), label, f"row:{row}:{action}", size=theme.SMALL
                )
            value = Box(value.x + 48, value.y, value.width - 96, 52)
        shown = canvas.shorten(setting.shown(self.model.values[setting.key]), 22, value.width - 12, bold=True)
        widgets.button(canvas, value, shown, f"row:{row}:enter", size=22, fill=theme.BACKGROUND)
