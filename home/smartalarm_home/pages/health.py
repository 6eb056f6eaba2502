"""The strip that answers "will it ring?", and the list of findings that it opens."""

from collections.abc import Callable, Sequence

from smartalarm_games.game import Input, Key, Pick, pressed
from smartalarm_games.window.focus import outline
from smartalarm_games.window.kit import Box, Canvas, Point, theme, widgets
from smartalarm_games.window.screen import Phone, Settings
from smartalarm_home.models.findings import Remark
from smartalarm_home.models.health import HealthModel
from smartalarmd.protocol.findings import Severity
from smartalarmd.protocol.replies import Alarm

STRIP = Box(48, 16, 1184, 60)
_LIST = Box(48, 116, 1184, 600)
_FAULT_HEIGHT, _FINE_HEIGHT = 92, 46
_COLORS = {"silent": theme.RED, "risk": theme.YELLOW, "note": theme.ACCENT, "fine": theme.GREEN}


class HealthHeader:
    """A part of another screen, which embeds it like this:

    - Make it with `shell.wake`, and `close` it afterwards.
    - On every tick, call `tick(alarms, is_connected, failing)`.
    - Offer every input to `handle` first, and drop the input if that returns True. Then, if `result`
      is set, go there. F9 opens the list. `controls` may also be put in the screen's order of focus:
      pass the focus to `draw`, and press one with `handle(Pick(control))`.
    - Call `draw` last, because the open list covers the whole window. A box 600 wide is enough.
    """

    def __init__(self, wake: Callable[[], None]) -> None:
        self.model = HealthModel(wake)
        self.result: Settings | Phone | None = None
        self.is_open = False
        self._chosen = self._first = 0

    @property
    def controls(self) -> list[str]:
        return ["health", "health:mend"] if self.model.worst and self.model.worst.mend else ["health"]

    def close(self) -> None:
        self.model.close()

    def tick(self, alarms: Sequence[Alarm], is_connected: bool = True, failing: Sequence[int] = ()) -> None:
        self.model.update(alarms, is_connected, failing)

    def handle(self, input: Input) -> bool:
        name = (pressed(input) if isinstance(input, Key | Pick) else "") or ""
        if self.is_open:
            self._press_in_list(name)
        elif name in ("health", "f9"):
            self.is_open, self._chosen, self._first = True, 0, 0
        elif name == "health:mend":
            self._mend(self.model.worst)
        else:
            return False
        return True

    def _press_in_list(self, name: str) -> None:
        remarks = self.model.remarks or []
        steps = {"down": 1, "tab": 1, "wheeldown": 1, "up": -1, "backtab": -1, "wheelup": -1}
        steps |= {"pagedown": len(remarks), "pageup": -len(remarks)}
        if name in ("escape", "f9"):
            self.is_open = False
        elif name == "f5":
            self.model.check()
        elif name in steps:
            self._chosen = max(0, min(len(remarks) - 1, self._chosen + steps[name]))
        elif name in ("enter", "space") or name.startswith("health:row:"):
            self._chosen = int(name.partition(":row:")[2] or self._chosen)
            self._mend(remarks[self._chosen] if self._chosen < len(remarks) else None)

    def _mend(self, remark: Remark | None) -> None:
        if remark and remark.mend == "settings":
            self.result = Settings()
        elif remark and remark.mend == "phone":
            self.result = Phone()
        elif remark and remark.mend == "uncap" and not self.is_open:
            # Full volume can hurt in real headphones, so the explanation is shown first.
            self.is_open, self._chosen, self._first = True, 0, 0
        elif remark and remark.mend:
            self.model.mend(remark)

    def draw(self, canvas: Canvas, box: Box = STRIP, focus: str = "") -> None:
        if self.is_open:
            self._draw_list(canvas)
            return
        (level, answer), worst, y = self.model.answer, self.model.worst, box.center[1]
        canvas.box(box, theme.RAISED if canvas.hotspot(box, "health") else theme.PANEL)
        outline(canvas, box, focus == "health")
        draw_sign(canvas, (box.x + 32, y), level)
        right = box.right - 20
        if worst and worst.mend:
            button = Box(box.right - 248, box.y + 8, 240, box.height - 16)
            self._draw_button(canvas, button, worst, "health:mend")
            outline(canvas, button, focus == "health:mend")
            right = button.x - 16
        left = canvas.text(answer, (box.x + 60, y), 26, align="left", bold=True).right + 20
        reason = self.model.problem or (
            worst.text if worst else "No fault was found." * bool(self.model.remarks)
        )
        if canvas.measure(reason, 20) <= right - left:
            canvas.text(reason, (left, y), theme.SMALL, theme.MUTED, align="left", max_width=right - left)

    def _draw_button(self, canvas: Canvas, box: Box, remark: Remark, target: str) -> None:
        label = "Working…" if self.model.is_mending or not remark.mend else remark.button
        widgets.button(canvas, box, label, target, size=theme.SMALL, fill=theme.ACCENT, ink=theme.BACKGROUND)

    def _draw_list(self, canvas: Canvas) -> None:
        canvas.clear()
        level, answer = self.model.answer
        draw_sign(canvas, (_LIST.x + 32, 64), level)
        canvas.text(answer, (_LIST.x + 64, 64), theme.HEADING, align="left", bold=True)
        state, ink = ("Checking…", theme.MUTED) if self.model.is_checking else (self.model.problem, theme.RED)
        canvas.text(state, (_LIST.right, 64), theme.SMALL, ink, align="right", max_width=600)
        remarks = self.model.remarks or []
        heights = [_FINE_HEIGHT if one.level == "fine" else _FAULT_HEIGHT for one in remarks]
        self._first = min(self._first, self._chosen)
        while sum(heights[self._first : self._chosen + 1]) > _LIST.height:
            self._first += 1
        y, hints = _LIST.y, [("↑", "Earlier", "pageup")] * bool(self._first)
        for index in range(self._first, len(remarks)):
            if y + heights[index] > _LIST.bottom:
                hints.append(("↓", "More", "pagedown"))
                break
            self._draw_remark(canvas, Box(_LIST.x, y, _LIST.width, heights[index] - 8), remarks[index], index)
            y += heights[index]
        widgets.footer(canvas, [*hints, ("F5", "Check again", "f5"), ("Esc", "Back", "escape")])

    def _draw_remark(self, canvas: Canvas, box: Box, remark: Remark, index: int) -> None:
        x, y = box.x + 64, box.center[1]
        if remark.level == "fine":
            canvas.text(remark.text, (x, y), theme.SMALL, theme.MUTED, align="left", max_width=box.width - 80)
        else:
            canvas.box(box, theme.PANEL)
            room = box.width - (340 if remark.mend else 80)
            canvas.text(remark.text, (x, y - 16), 26, align="left", bold=True, max_width=room)
            canvas.text(remark.advice, (x, y + 19), theme.SMALL, theme.MUTED, align="left", max_width=room)
        if remark.mend:
            self._draw_button(canvas, Box(box.right - 256, y - 26, 240, 52), remark, f"health:row:{index}")
        draw_sign(canvas, (box.x + 32, y), remark.level)
        outline(canvas, box.inset(3), index == self._chosen)


def draw_sign(canvas: Canvas, center: Point, level: Severity | None) -> None:
    """Each level has a shape of its own, so that colour alone carries no meaning."""
    if level is None:
        canvas.circle(center, 15, theme.MUTED, stroke=3)
        return
    canvas.circle(center, 15, _COLORS[level])
    if level == "fine":
        widgets.tick_mark(canvas, center, 15, theme.BACKGROUND)
    else:
        canvas.text({"silent": "×", "risk": "!", "note": "i"}[level], center, 24, theme.BACKGROUND, bold=True)
