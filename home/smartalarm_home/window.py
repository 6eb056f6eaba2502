"""The window around the pages: its title, its line of news, its keys and its size."""

import contextlib
import itertools
import os
import socket
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QIcon, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QApplication, QLayout, QLineEdit, QWidget
from shiboken6 import isValid

from smartalarm_home.kit import arrows, binding, layouts, look
from smartalarm_home.kit.binding import Action, shown_if
from smartalarm_home.kit.controls import ENTER, Button, Field, label, read
from smartalarm_home.kit.keys import keys
from smartalarm_home.kit.layouts import Scroll, rebuilt, row
from smartalarm_home.kit.page import Pages, controls_of
from smartalarm_home.kit.waker import Waker
from smartalarm_home.models.shared import Models
from smartalarm_home.pages.start import StartPage
from smartalarmd.protocol import Refused
from smartalarmd.storage import paths

SMALLEST = (640, 480)
_WIDEST = 1400
_PAGE_KEYS = {
    Qt.Key.Key_PageUp: QAbstractSlider.SliderAction.SliderPageStepSub,
    Qt.Key.Key_PageDown: QAbstractSlider.SliderAction.SliderPageStepAdd,
}


class HomeWindow(QWidget):
    def __init__(self, models: Models, page: str = "") -> None:
        super().__init__()
        look.install()
        self.setMinimumSize(*SMALLEST)
        self._restore_size()
        look.scale = look.scale_for(self.width(), self.height())
        self.setStyleSheet(look.style_sheet())
        self._waker = Waker(self.refresh)
        self.models, models.wake = models, self._waker.wake
        self._has_settled = False
        self.on_settled: Action = lambda: None
        QTimer.singleShot(150, self, self._settle)
        self._field: QLineEdit | None = None  # The keys on the screen type into this.
        self._order: list[QWidget] = []
        self._announced, self._is_refreshing = "", False
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.refresh)
        self._patience = QTimer(self, singleShot=True, interval=400)
        self._patience.timeout.connect(self._show_anew)
        self.pages = Pages(self.models)
        self.pages.open(start := StartPage(self.pages))
        self._build()
        self._start = start
        if page:
            start.show_bedside(closes_window=True)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)
        self.refresh()

    def listen(self, ear: socket.socket) -> None:
        self._waker.listen(ear, self._come_forward)

    def act(self, action: Action) -> None:
        if self.models.home.is_bad_news and not self.models.home.offer:
            self.models.home.say("")
        try:
            action()
        except Refused as refusal:
            self.models.home.say_refusal(refusal)
        self.refresh()

    def refresh(self) -> None:
        if self._is_refreshing or not isValid(self):
            return
        self._is_refreshing = True
        try:
            self.models.deliver()
            if self._has_settled:
                self.models.health.update()
            page = None
            while page is not self.pages.top:  # A page may leave, or open another.
                page = self.pages.top
                page.tick()
            binding.refresh(page)
            self._keep_focus()
            binding.refresh(self._bottom)
            self._set_margins()
            self._announce()
            self._timer.start(round(1000 * page.seconds_to_refresh()) + 5)
        finally:
            self._is_refreshing = False

    def _settle(self) -> None:
        """What the first picture can do without waits until that is drawn."""
        self._has_settled = True
        self.on_settled()
        self.setWindowIcon(QIcon(look.ICON))
        self.models.settings.load()

    def _build(self) -> None:
        home = self.models.home
        news = label(
            self._news,
            lambda: "yellow" if home.is_bad_news and home.news else "" if home.news else "small muted",
            True,
        )
        offer = shown_if(Button(lambda: home.offer, home.take_offer, "main"), lambda: home.offer)
        screen_keys = rebuilt(
            self._needs_keys, lambda is_needed: keys(self._typed_into) if is_needed else QWidget()
        )
        self._bottom = layouts.column(shown_if(screen_keys, self._needs_keys), row((news, 1), offer), gap=6)
        layouts.fill(self, [(self.pages, 1), self._bottom], False, 6)

    def _news(self) -> str:
        focus = self.focusWidget()
        return self.models.home.news or (focus and focus.accessibleDescription()) or self.pages.top.advice

    def _needs_keys(self) -> bool:
        return self.pages.shows_keys and self.pages.top.findChild(Field) is not None

    def _typed_into(self) -> QLineEdit:
        fields = [one for one in self.pages.top.controls() if isinstance(one, QLineEdit)]
        return next(
            one
            for one in (self.focusWidget(), self._field, *fields)
            if isinstance(one, QLineEdit) and one in fields
        )

    def _announce(self) -> None:
        """The news is in the title too, where every screen reader finds it."""
        news = self.models.home.news
        self.setWindowTitle(
            f"Smart Alarm: {read(self.pages.top.heading)}{'. ' * bool(news)}{news}".replace("[*]", "[*][*]")
        )
        if news != self._announced and news:
            from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent  # They are slow to load.

            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, news))
        self._announced = news

    def _keep_focus(self) -> None:
        page = self.pages.top
        order = [*page.controls(), *controls_of(self._bottom)]
        if order != self._order:
            self._order = order
            for one, following in itertools.pairwise(order):
                QWidget.setTabOrder(one, following)
        if self.focusWidget() not in order and not page.isAncestorOf(self.focusWidget()):
            wanted = (page.last_focus, page.first, *order[:1])
            if control := next(
                (one for one in wanted if one and isValid(one) and one.isVisibleTo(self)), None
            ):
                control.setFocus()
        page.last_focus = None

    def _follow_focus(self, _: QWidget | None, control: QWidget | None) -> None:
        if control and self.isAncestorOf(control):
            self._field = control if isinstance(control, QLineEdit) else self._field
            # A control that moved under a pressed mouse would lose the click.
            if not QApplication.mouseButtons():
                QTimer.singleShot(0, control, lambda: self._scroll_to(control))
                binding.refresh(self._bottom)

    def _scroll_to(self, control: QWidget) -> None:
        for area in self.pages.top.findChildren(Scroll):
            if area.isAncestorOf(control):
                area.ensureWidgetVisible(control, 0, look.px(20))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        page, key, focus = self.pages.top, Qt.Key(event.key()), self.focusWidget()
        if key in page.keys:
            self.act(page.keys[key])
        elif key == Qt.Key.Key_Escape and not event.isAutoRepeat():
            self.act(page.leave)
        elif key == Qt.Key.Key_F8 and self.models.home.offer:
            self.act(self.models.home.take_offer)
        elif key in ENTER and page.confirm and not isinstance(focus, QAbstractButton):
            self.act(page.confirm)
        elif key in arrows.DIRECTIONS and focus:
            self._move_focus(focus, key)
        elif key in _PAGE_KEYS and (areas := page.findChildren(Scroll)):
            areas[-1].verticalScrollBar().triggerAction(_PAGE_KEYS[key])
        elif event.text().isprintable() and event.text().strip():
            self.act(lambda: page.type(event.text()))

    def _move_focus(self, focus: QWidget, key: Qt.Key) -> None:
        """What is scrolled out of sight comes before what stands above or below the scrolling part."""
        area = next((one for one in self.pages.top.findChildren(Scroll) if one.isAncestorOf(focus)), self)
        inside = [one for one in self._order if area.isAncestorOf(one)]
        in_sight = [one for one in self._order if not one.visibleRegion().isEmpty()]
        if control := arrows.nearest(focus, inside, key) or arrows.nearest(focus, in_sight, key):
            control.setFocus(Qt.FocusReason.TabFocusReason)

    def _come_forward(self, wish: str) -> None:
        page, _, token = wish.partition(" ")
        if token:
            os.environ["XDG_ACTIVATION_TOKEN"] = token
        if page:
            self.act(self._start.show_bedside)
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()
        if not self.isActiveWindow():
            self._patience.start()

    def _show_anew(self) -> None:
        """A desktop may refuse the keyboard to a window that asks, and yet gives it to a new one."""
        if not QApplication.activeWindow():  # Our file dialog may have it.
            self.hide()
            self.show()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self._patience.stop()
            self.models.home.reconnect()
            self.refresh()  # The clock is stale after a suspend.

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (scale := look.scale_for(self.width(), self.height())) != look.scale:
            look.scale = scale
            self.setStyleSheet(look.style_sheet())
            for layout in self.findChildren(QLayout):
                layouts.rescale(layout)
        self._set_margins()

    def _set_margins(self) -> None:
        """The bedside clock has the whole window. Other pages do not grow wider than is easy to read."""
        is_bare = self.pages.top.objectName() == "bedside"
        side = max(look.px(20), (self.width() - look.px(_WIDEST)) // 2)
        self._bottom.setVisible(not is_bare)
        self.setContentsMargins(*(0 if is_bare else edge for edge in (side, look.px(16), side, look.px(10))))

    def _restore_size(self) -> None:
        room = self.screen().availableSize() * 0.85
        scale = look.scale_for(room.width(), room.height())
        self.resize(*(round(side * scale) for side in look.USUAL_SIZE))
        with contextlib.suppress(OSError):
            self.restoreGeometry(_size_file().read_bytes())

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.isFullScreen():
            with contextlib.suppress(OSError):
                _size_file().write_bytes(self.saveGeometry().data())


def _size_file() -> Path:
    return Path(paths.data_dir(), "home-size")
