"""The phone's page: whether it covers the next ring, its QR code, its steps and its settings."""

import contextlib
from collections.abc import Callable, Iterator
from functools import partial

from smartalarm_games.window import qr_code
from smartalarm_games.window.kit import Box, Canvas, theme
from smartalarm_games.window.screen import Destination
from smartalarm_home.models.home import HomeModel
from smartalarm_home.models.phone import PhoneModel
from smartalarm_home.models.setting_list import PHONE_AFTER, PHONE_NAMES, Setting
from smartalarm_home.models.settings import SettingsModel
from smartalarm_home.models.typed import Typed
from smartalarm_home.pages import prose, rows
from smartalarm_home.pages.health import draw_sign
from smartalarm_home.pages.page import BODY, CONFIRM, Control, Page, Pages
from smartalarm_home.pages.page_screen import PageScreen
from smartalarm_home.pages.phone_setup import ABOUT, ChooseServerPage, TurnOffPage, server_controls
from smartalarm_home.pages.prose import Paragraph
from smartalarm_home.pages.text_page import TextPage
from smartalarmd.features.phone import steps as phone_steps

_CODE = Box(BODY.x, BODY.y, 440, 440)
_RIGHT = Box(BODY.x + 472, BODY.y, BODY.width - 472, 440)
_ANSWER = _RIGHT._replace(height=168)
_BUTTONS = _RIGHT._replace(y=_RIGHT.y + 180, height=260)
_SMALL_CODE = Box(BODY.x, BODY.y, 280, 280)
_BESIDE_CODE = Box(BODY.x + 308, BODY.y - 8, BODY.width - 308, 460)
_ADDRESS = Box(BODY.x, 572, BODY.width, 88)


@contextlib.contextmanager
def phone_screen(wake: Callable[[], None], way_out: Destination) -> Iterator[PageScreen]:
    with contextlib.closing(HomeModel(wake)) as home, contextlib.closing(SettingsModel(wake, [])) as settings:
        yield PageScreen(PhonePage(Pages(home, way_out), PhoneModel(home), settings))


class PhonePage(Page):
    heading = "Phone backup"

    def __init__(self, pages: Pages, phone: PhoneModel, settings: SettingsModel) -> None:
        super().__init__(pages)
        self._phone, self._settings = phone, settings

    def tick(self) -> None:
        self._phone.update()
        self._settings.deliver()
        if problem := self._settings.take_problem():
            self.home.say(problem, is_bad=True)

    def controls(self) -> Iterator[Control]:
        if self._phone.address:
            yield from self._actions()
        elif self._phone.state:
            yield from server_controls(self, self._phone)
        yield self.confirm("Done", self.close)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        state, (level, answer) = self._phone.state, self._phone.answer
        if state and self._phone.address:
            qr_code.draw(canvas, _CODE, phone_steps.subscribe_link(self._phone.address))
            canvas.box(_ANSWER, theme.PANEL)
            draw_sign(canvas, (_ANSWER.x + 36, _ANSWER.y + 34), level)
            room = Box(_ANSWER.x + 68, _ANSWER.y + 16, _ANSWER.width - 84, _ANSWER.height - 28)
            prose.draw(canvas, room, [Paragraph(answer)], 26)
            _draw_address(canvas, self._phone)
        elif state:
            warning = Paragraph(answer * bool(state["uncancelled"]), theme.YELLOW)
            prose.draw(canvas, BODY._replace(height=420), [*ABOUT, warning], 30)
        else:
            canvas.text(answer, BODY.center, color=theme.MUTED)

    def _actions(self) -> Iterator[Control]:
        pages, phone, settings = self.pages, self._phone, self._settings
        cell = partial(_BUTTONS.cell, rows=3, columns=6, gap=12)
        help = "How to get the app, and make it sound through Do Not Disturb."
        for column, label, is_android in ((0, "Android steps", True), (2, "iPhone steps", False)):
            steps = partial(pages.open, StepsPage(pages, phone, is_android))
            yield Control(label.split()[0].lower(), cell(0, column, span=2), label, steps, help=help)
        yield _test_control(cell(0, 4, span=2), phone)
        after = self._setting(PHONE_AFTER, cell(1, 0, span=3.4), self._type_after)
        yield from rows.stepper(after, partial(settings.step, PHONE_AFTER))
        yield self._setting(PHONE_NAMES, cell(1, 3.4, span=2.6), partial(settings.step, PHONE_NAMES, 1))
        change = partial(pages.open, ChooseServerPage(pages, phone, self))
        yield Control("change", cell(2, 0, span=3.4), "Use another topic…", change)
        off = partial(pages.open, TurnOffPage(pages, phone))
        yield Control("off", cell(2, 3.4, span=2.6), "Turn it off…", off, ink=theme.RED)

    def _setting(self, setting: Setting, box: Box, press: Callable[[], object]) -> Control:
        value = setting.shown(self._settings.values[setting.key])
        return rows.labelled(setting.key, box, setting.label, value, press, setting.help)

    def _type_after(self) -> None:
        typed = Typed(self._settings.values[PHONE_AFTER.key], 40, is_suggested=True)
        accept = partial(self._settings.set, PHONE_AFTER)
        self.pages.open(TextPage(self.pages, PHONE_AFTER.label, typed, accept, "Type a length, such as 90s."))


class StepsPage(Page):
    """What to do on the phone. Only the Android app reads the QR code."""

    def __init__(self, pages: Pages, phone: PhoneModel, is_android: bool) -> None:
        super().__init__(pages)
        self._phone, self._is_android = phone, is_android
        self.heading = "On an Android phone" if is_android else "On an iPhone"

    def controls(self) -> Iterator[Control]:
        yield _test_control(CONFIRM, self._phone)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self._is_android:
            qr_code.draw(canvas, _SMALL_CODE, phone_steps.subscribe_link(self._phone.address))
            room, text = _BESIDE_CODE, prose.numbered(phone_steps.ANDROID)
        else:
            limits = Paragraph(phone_steps.IOS_LIMITS, theme.YELLOW)
            room, text = BODY._replace(height=_RIGHT.height), [*prose.numbered(phone_steps.IOS), limits]
        prose.draw(
            canvas, room, [*text, Paragraph(phone_steps.LOGIN * self._phone.needs_login, theme.YELLOW)]
        )
        _draw_address(canvas, self._phone)


def _test_control(box: Box, phone: PhoneModel) -> Control:
    help = "A test makes the phone go off at once, as loud as it would in the morning."
    return Control("test", box, "Send a test", phone.send_test, is_lit=True, help=help)


def _draw_address(canvas: Canvas, phone: PhoneModel) -> None:
    caption = "The server, and the topic after the last slash. Keep it secret."
    if phone.needs_login:
        caption += " The app must log in to this server too."
    canvas.box(_ADDRESS, theme.PANEL)
    left, middle, room = _ADDRESS.x + 20, _ADDRESS.center[1], _ADDRESS.width - 40
    canvas.text(caption, (left, middle - 19), 20, theme.MUTED, align="left", max_width=room)
    canvas.text(phone.address, (left, middle + 15), 30, align="left", bold=True, max_width=room)
