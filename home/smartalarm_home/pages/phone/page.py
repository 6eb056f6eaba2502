"""The phone's page: whether it covers the next ring, its QR code, its steps and its settings."""

from functools import partial

import segno
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from smartalarm_home.kit.controls import Button, Drawing, Field, label, sign
from smartalarm_home.kit.layouts import Grid, column, panel, rebuilt, row
from smartalarm_home.kit.page import Page, Pages
from smartalarm_home.kit.questions import YesPage
from smartalarm_home.pages.editor.settings import PHONE_AFTER, PHONE_NAMES, setting_control
from smartalarm_home.pages.phone.model import FRESH_SECONDS, PhoneModel
from smartalarmd.features.phone import steps
from smartalarmd.messages.language import tr

ABOUT = (
    tr("A computer that is off cannot ring. Your phone can go off in its place."),
    tr(
        "Smart Alarm leaves a message on a server for just after each ring, and cancels it when you are up. "
        "If the battery dies, or you do not hear the alarm, the message reaches your phone."
    ),
    tr("The phone needs the free app ntfy. It works best on Android."),
)
_LEAVES = [f"•  {line}" for line in steps.what_leaves(f'"{PHONE_NAMES.label}"')]
_QUIET_ZONE = 4  # The standard asks for this many light modules on each side of a QR code.


def open_phone(pages: Pages, phone: PhoneModel | None = None) -> None:
    pages.open_with_settings(lambda _: PhonePage(pages, phone or PhoneModel(pages.models.home)))


class PhonePage(Page):
    heading = tr("Phone backup")

    def __init__(self, pages: Pages, phone: PhoneModel) -> None:
        super().__init__(pages)
        self._phone = phone
        self.build(
            rebuilt(lambda: phone.state and phone.address, self._contents), confirm=(tr("Done"), self.leave)
        )

    def tick(self) -> None:
        self._phone.update()

    def seconds_to_refresh(self) -> float:
        return FRESH_SECONDS

    def _contents(self, address: str | None) -> QWidget:
        pages, phone = self.pages, self._phone
        self.window().setFocus() if self.isVisible() else None
        if address is None:
            return label(lambda: phone.answer[1], "muted", True)
        if not address:
            warning = label(
                lambda: phone.answer[1] * bool(phone.state and phone.state["uncancelled"]), "yellow"
            )
            return column(panel(*map(label, ABOUT), warning), self._servers())
        help = tr("How to get the app, and make it sound through Do Not Disturb.")
        buttons = [
            Button(tr("Android steps"), lambda: pages.open(StepsPage(pages, phone, True)), help=help),
            Button(tr("iPhone steps"), lambda: pages.open(StepsPage(pages, phone, False)), help=help),
            Button(
                tr("Send a test"),
                phone.send_test,
                "main",
                help=tr("A test makes the phone go off at once, as loud as it would in the morning."),
            ),
        ]
        leaving = [
            Button(tr("Use another topic…"), self._change),
            Button(tr("Turn it off…"), self._turn_off, "red"),
        ]
        answer = panel(sign(lambda: phone.answer[0]), (label(lambda: phone.answer[1]), 1), is_row=True)
        settings = [setting_control(pages, setting) for setting in (PHONE_AFTER, PHONE_NAMES)]
        controls = column(answer, Grid(buttons, 3), *settings, Grid(leaving, 2))
        return column(row(column(qr_code(address), None), (controls, 1), gap=20), _address(phone))

    def _servers(self) -> QWidget:
        def public() -> None:
            texts = [
                tr("This makes a topic that nobody can guess on ntfy.sh, which other people run."),
                *_LEAVES,
            ]
            agree = partial(phone.use_public_server, then)
            pages.open(
                YesPage(
                    pages,
                    tr("Send this to ntfy.sh?"),
                    texts,
                    tr("No, go back"),
                    tr("Yes, use ntfy.sh"),
                    agree,
                )
            )

        pages, phone, then = self.pages, self._phone, partial(self.pages.return_to, self)
        free = tr("It is a free public server, and needs no account. Nothing is sent until you agree.")
        any_server = tr("Give the address of a topic on any ntfy server, and its token if it has one.")
        own = Button(
            tr("Use my own topic…"),
            lambda: pages.open(OwnTopicPage(pages, phone, self)),
            "tall",
            help=any_server,
        )
        return Grid([Button(tr("Set up on ntfy.sh…"), public, "tall main", help=free), own], 2)

    def _change(self) -> None:
        page = Page(self.pages)
        page.heading = tr("Use another topic")
        text = tr(
            "The new topic takes the place of the one that you have. The phone must then subscribe to it."
        )
        page.build(panel(label(text)), self._servers())
        self.pages.open(page)

    def _turn_off(self) -> None:
        texts = (
            tr("The waiting messages are cancelled, and the topic is forgotten. Alarms still ring here."),
            tr('To leave out only one alarm, edit it, and turn off "Phone backup" under More options.'),
        )
        self.pages.open(
            YesPage(
                self.pages,
                tr("Turn the phone backup off?"),
                texts,
                tr("Keep it"),
                tr("Turn it off"),
                self._phone.turn_off,
            )
        )


class OwnTopicPage(Page):
    heading = tr("Your own topic")

    def __init__(self, pages: Pages, phone: PhoneModel, phone_page: Page) -> None:
        super().__init__(pages)
        address = Field(
            tr("The topic's address"),
            help=tr("It looks like https://ntfy.example.org/a-name-that-nobody-can-guess."),
        )
        token = Field(
            tr("Access token, if the server asks for one"),
            help=tr("An ntfy token starts with tk_. It is kept secret."),
        )
        token.setEchoMode(QLineEdit.EchoMode.Password)

        def with_paste(field: Field) -> QWidget:
            name = tr("Paste: {field}", field=field.accessibleName())
            return row(
                (field, 1),
                Button(
                    tr("Paste"), lambda: field.setText(QApplication.clipboard().text().strip()), name=name
                ),
            )

        def set_up() -> None:
            phone.use_topic(address.text(), token.text(), partial(pages.return_to, phone_page))

        leaves = panel(*(label(line, "small") for line in _LEAVES))
        self.build(with_paste(address), with_paste(token), leaves, confirm=(tr("Set it up"), set_up))


class StepsPage(Page):
    """What to do on the phone. Only the Android app reads the QR code."""

    def __init__(self, pages: Pages, phone: PhoneModel, is_android: bool) -> None:
        super().__init__(pages)
        self.heading = tr("On an Android phone") if is_android else tr("On an iPhone")
        numbered = enumerate(steps.ANDROID if is_android else steps.IOS, 1)
        lines = [
            row(column(label(f"{n}.", "bold", wraps=False), None), (label(step), 1)) for n, step in numbered
        ]
        limits = [
            label(text, "yellow")
            for text in (steps.IOS_LIMITS * (not is_android), steps.LOGIN * phone.needs_login)
        ]
        code = [column(qr_code(phone.address), None)] if is_android else []
        self.build(
            row(*code, (column(*lines, *limits), 1), gap=20),
            _address(phone),
            confirm=(tr("Send a test"), phone.send_test),
        )


def _address(phone: PhoneModel) -> QWidget:
    caption = tr("The server, and the topic after the last slash. Keep it secret.")
    login = tr("The app must log in to this server too.") * phone.needs_login
    return panel(label(f"{caption} {login}", "small muted"), label(phone.address, "bold"))


def qr_code(address: str) -> QWidget:
    rows = list(segno.make_qr(steps.subscribe_link(address), error="m").matrix_iter(border=_QUIET_ZONE))

    def paint(painter: QPainter, box: QRectF) -> None:
        """Every module gets the same whole number of pixels, because uneven ones are hard to read."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillRect(box, Qt.GlobalColor.white)
        side, spare = divmod(int(box.width()), len(rows))
        left, top = int(box.left()) + spare // 2, int(box.top()) + spare // 2
        for y, modules in enumerate(rows):
            for x in (x for x, is_dark in enumerate(modules) if is_dark):
                painter.fillRect(QRect(left + x * side, top + y * side, side, side), Qt.GlobalColor.black)

    return Drawing(paint, 260, 260)
