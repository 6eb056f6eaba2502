"""What the pages of the home window share.

A page lists its controls: where each is, what it says and what it does. Drawing, clicking and the
keyboard all come from that one list, so whatever a mouse can do, a keyboard can too.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from smartalarm_games.window import clipboard, focus
from smartalarm_games.window.kit import Box, Canvas, theme, widgets
from smartalarm_games.window.screen import Destination
from smartalarm_home.models.home import HomeModel
from smartalarm_home.models.typed import Typed

BODY = Box(48, 112, 1184, 548)
CONFIRM = Box(952, 28, 280, 64)


class Control(NamedTuple):
    """A button. `paint` draws it, if it is more than a label. `help` is shown while it has the focus."""

    name: str
    box: Box
    label: str
    press: Callable[[], object]
    is_lit: bool = False
    size: float = 26
    ink: theme.Color = theme.TEXT
    paint: Callable[[Canvas, Box], None] | None = None
    help: str = ""


class Pages:
    """The pages that are open, of which the last is shown. `destination` leads to another screen.

    Closing the first page leads to `way_out`.
    """

    def __init__(self, home: HomeModel, way_out: Destination) -> None:
        self.home, self._way_out = home, way_out
        self.stack: list[Page] = []
        self.destination: Destination | None = None

    def open(self, page: "Page") -> None:
        self._turn([*self.stack, page])

    def close(self, page: "Page") -> None:
        """Close a page and those over it. It may be closed already, since the daemon answers later."""
        if page in self.stack[:1]:
            self.destination = self._way_out
        elif page in self.stack:
            self._turn(self.stack[: self.stack.index(page)])

    def return_to(self, page: "Page") -> None:
        """Close the pages over this one, if it is still open."""
        if page in self.stack:
            self._turn(self.stack[: self.stack.index(page) + 1])

    def show_list(self) -> None:
        self._turn(self.stack[:1])

    def _turn(self, stack: list["Page"]) -> None:
        self.stack = stack
        self.home.sound_trial.stop_preview()
        self.home.say("")


class Page:
    """`focus` names the control that has the keyboard. `typed` is the text field, if there is one."""

    heading = ""
    advice = ""
    focus = ""
    typed: Typed | None = None
    is_animating = False

    def __init__(self, pages: Pages) -> None:
        self.pages, self.home = pages, pages.home

    def controls(self) -> Iterator[Control]:
        raise NotImplementedError

    def hints(self) -> list[widgets.Hint]:
        return [("Esc", "Back", "escape")]

    def tick(self) -> None:
        """Follow the model, before each frame."""

    def draw(self, canvas: Canvas) -> None:
        """Draw whatever is not a control."""
        canvas.text(self.heading, (BODY.x, 60), theme.HEADING, align="left", bold=True, max_width=880)

    def close(self) -> None:
        self.pages.close(self)

    @property
    def takes_space(self) -> bool:
        """Whether a space is typed. If not, it presses the control that has the focus."""
        return self.focus == "field"

    def click(self, name: str) -> None:
        for control in [control for control in self.controls() if control.name == name]:
            self.focus = name
            if name != "field":  # Pressing a field is Enter, and a click only goes there.
                control.press()

    def type(self, text: str) -> None:
        if self.typed:
            self.focus = "field"
            self.typed.type(text)
            self.home.say("")

    def paste(self) -> None:
        if text := clipboard.line():
            if self.typed and text.startswith(self.typed.text):
                self.typed.suggest("")  # A field may offer a beginning, such as https://.
            self.type(text)
        else:
            self.home.say("There is nothing to paste. Copy some text first.", is_bad=True)

    def key(self, name: str) -> None:
        """Take a key, or a click on a hint, that is not meant for one control."""
        if name == "escape":
            self.close()
        elif name == "paste" and self.typed:
            self.paste()
        elif name == "backspace" and self.typed:
            self.focus = "field"
            self.typed.erase()
            self.home.say("")
        elif name in focus.KEYS:
            boxes = {control.name: control.box for control in self.controls()}
            self.focus = focus.moved(boxes, self.focused().name, name)

    def focused(self) -> Control:
        controls = list(self.controls())
        return next((control for control in controls if control.name == self.focus), controls[0])

    def confirm(self, label: str, press: Callable[[], object]) -> Control:
        return Control("confirm", CONFIRM, label, press, is_lit=True, size=theme.BODY)

    def field(self, box: Box, on_enter: Callable[[], object], size: float = theme.HEADING) -> Control:
        def paint(canvas: Canvas, box: Box) -> None:
            assert self.typed
            has_caret = self.focus == "field"
            widgets.text_field(
                canvas,
                box,
                self.typed.shown,
                size=size,
                outline=theme.ACCENT if has_caret else theme.OUTLINE,
                has_caret=has_caret,
                is_selected=has_caret and self.typed.is_suggested and bool(self.typed.text),
            )

        return Control("field", box, "", on_enter, paint=paint)


def draw_control(canvas: Canvas, control: Control, is_focused: bool) -> None:
    """A chosen control is light and the others are dark, so that colour-blind people can tell."""
    target = f"control:{control.name}"
    if control.paint:
        is_hovered = canvas.hotspot(control.box, target)
        control.paint(canvas, control.box)
        if is_hovered:
            canvas.box(control.box, theme.OUTLINE, stroke=2)
    else:
        fill, ink = (theme.ACCENT, theme.BACKGROUND) if control.is_lit else (theme.RAISED, control.ink)
        widgets.button(canvas, control.box, control.label, target, size=control.size, fill=fill, ink=ink)
    focus.outline(canvas, control.box, is_focused)
