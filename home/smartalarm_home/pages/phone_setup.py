"""Choosing the phone's server and topic, and turning it off."""

from collections.abc import Callable, Iterator
from functools import partial

from smartalarm_games.window import clipboard
from smartalarm_games.window.kit import Box, Canvas, theme, widgets
from smartalarm_home.models.phone import WHAT_LEAVES, PhoneModel, without_login
from smartalarm_home.models.typed import Typed
from smartalarm_home.pages import prose, rows
from smartalarm_home.pages.page import BODY, Control, Page, Pages
from smartalarm_home.pages.prose import Paragraph
from smartalarm_home.pages.text_page import TextPage

ABOUT = (
    Paragraph("A computer that is off cannot ring. Your phone can go off in its place."),
    Paragraph(
        "Smart Alarm leaves a message on a server for just after each ring, and cancels it when you are up. "
        "If the battery dies, or you do not hear the alarm, the message reaches your phone."
    ),
    Paragraph("The phone needs the free app ntfy. It works best on Android.", theme.MUTED),
)
_LEAVES = [Paragraph(one, mark="•") for one in WHAT_LEAVES]
_TEXT = BODY._replace(height=420)
_LEFT, _RIGHT = (Box(BODY.x, 572, BODY.width, 88).cell(0, column, 1, 2, 24) for column in (0, 1))
_SCHEME = "https://"
_HELP = {
    "address": "It looks like https://ntfy.example.org/a-name-that-nobody-can-guess.",
    "token": "An ntfy token starts with tk_. It is kept secret.",
}


def server_controls(phone_page: Page, phone: PhoneModel) -> Iterator[Control]:
    """The two ways to set it up. Both end back on the phone's page."""
    pages = phone_page.pages
    then = partial(pages.return_to, phone_page)
    public, own = PublicServerPage(pages, phone, then), OwnTopicPage(pages, phone, then)
    help = "It is a free public server, and needs no account. Nothing is sent until you agree."
    yield Control("public", _LEFT, "Set up on ntfy.sh…", partial(pages.open, public), True, 30, help=help)
    help = "Give the address of a topic on any ntfy server, and its token if it has one."
    yield Control("own", _RIGHT, "Use my own topic…", partial(pages.open, own), size=30, help=help)


class ChooseServerPage(Page):
    heading = "Use another topic"

    def __init__(self, pages: Pages, phone: PhoneModel, phone_page: Page) -> None:
        super().__init__(pages)
        self._phone, self._phone_page = phone, phone_page

    def controls(self) -> Iterator[Control]:
        return server_controls(self._phone_page, self._phone)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        text = "The new topic takes the place of the one that you have. The phone must then subscribe to it."
        prose.draw(canvas, _TEXT, [Paragraph(text)], 30)


class PublicServerPage(Page):
    """The focus starts on No, so that one Enter too many sends nothing."""

    heading = "Send this to ntfy.sh?"

    def __init__(self, pages: Pages, phone: PhoneModel, then: Callable[[], None]) -> None:
        super().__init__(pages)
        self._agree = partial(phone.use_public_server, then)

    def controls(self) -> Iterator[Control]:
        yield Control("no", _LEFT, "No, go back", self.close, size=30)
        yield Control("yes", _RIGHT, "Yes, use ntfy.sh", self._agree, True, 30)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        first = Paragraph("This makes a topic that nobody can guess on ntfy.sh, which other people run.")
        prose.draw(canvas, _TEXT, [first, *_LEAVES], 30)


class OwnTopicPage(Page):
    heading = "Your own topic"

    def __init__(self, pages: Pages, phone: PhoneModel, then: Callable[[], None]) -> None:
        super().__init__(pages)
        self._phone, self._then = phone, then
        self._values = {"address": "", "token": ""}

    def controls(self) -> Iterator[Control]:
        address, token = self._values["address"], self._values["token"]
        for row, (name, label, shown) in enumerate(
            (
                ("address", "The topic's address", without_login(address) or "None yet"),
                ("token", "Access token, if the server asks for one", "•" * min(len(token), 32) or "None"),
            )
        ):
            cell = partial(BODY._replace(height=188).cell, row, rows=2, columns=6, gap=12)
            yield rows.labelled(name, cell(0, span=5), label, shown, partial(self._ask, name), _HELP[name])
            yield Control(f"paste {name}", cell(5), "Paste", partial(self._paste, name), help=_HELP[name])
        yield self.confirm("Set it up", partial(self._phone.use_topic, address, token, self._then))

    def hints(self) -> list[widgets.Hint]:
        return [("Ctrl-V", "Paste", "paste"), ("Esc", "Cancel", "escape")]

    def key(self, name: str) -> None:
        if name == "paste":
            self._paste(self._field)
        else:
            super().key(name)

    def type(self, text: str) -> None:
        self._ask(self._field, is_replaced=True)
        self.pages.stack[-1].type(text)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        prose.draw(canvas, BODY._replace(y=332, height=320), _LEAVES, 24)

    @property
    def _field(self) -> str:
        return "token" if self.focus.endswith("token") else "address"

    def _ask(self, name: str, is_replaced: bool = False) -> None:
        def accept(text: str) -> None:
            self._values[name] = "" if text == _SCHEME else text.strip()

        if name == "token":
            heading, typed = "Access token", Typed(self._values[name], is_suggested=True, is_secret=True)
        else:
            heading, typed = "The topic's address", Typed(self._values[name] or _SCHEME, 2000, is_replaced)
        self.pages.open(TextPage(self.pages, heading, typed, accept, _HELP[name]))

    def _paste(self, name: str) -> None:
        if copied := clipboard.line():
            self._values[name] = copied
            self.home.say("Pasted.")
        else:
            self.home.say(f"There is nothing to paste. Copy the {name} first.", is_bad=True)


class TurnOffPage(Page):
    """It asks first, because the topic is forgotten."""

    heading = "Turn the phone backup off?"

    def __init__(self, pages: Pages, phone: PhoneModel) -> None:
        super().__init__(pages)
        self._turn_off = partial(phone.turn_off, self.close)

    def controls(self) -> Iterator[Control]:
        yield Control("keep", _LEFT, "Keep it", self.close, True, 30)
        yield Control("off", _RIGHT, "Turn it off", self._turn_off, size=30, ink=theme.RED)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        texts = (
            "The waiting messages are cancelled, and the topic is forgotten. Alarms still ring here.",
            'To leave out only one alarm, edit it, and turn off "Phone backup" under More options.',
        )
        prose.draw(canvas, _TEXT, [Paragraph(text) for text in texts], 30)
