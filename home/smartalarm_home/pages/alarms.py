"""The home screen: the list of alarms under the answer to "will it ring?", and the pages that it opens."""

from collections.abc import Callable, Sequence

from smartalarm_games.game import GameInfo, Input, pressed
from smartalarm_games.window.kit import Box, Canvas
from smartalarm_games.window.screen import Destination, Quit
from smartalarm_home.models.draft import AlarmDraft
from smartalarm_home.models.home import HomeModel
from smartalarm_home.pages.alarm_list import ListPage
from smartalarm_home.pages.health import HealthHeader
from smartalarm_home.pages.page import Pages
from smartalarm_home.pages.page_screen import PageScreen
from smartalarmd.messages import words

_HEADER = Box(48, 32, 1184, 68)


class AlarmsScreen(PageScreen):
    def __init__(
        self,
        home: HomeModel,
        header: HealthHeader,
        games: Sequence[GameInfo],
        new_draft: Callable[[], AlarmDraft],
    ) -> None:
        super().__init__(ListPage(Pages(home, Quit()), games, new_draft))
        self.header = header

    @property
    def _place(self) -> str:
        return self.page.heading or f"Home, {words.count(len(self._home.alarms), 'alarm')}"

    @property
    def result(self) -> Destination | None:
        return self.pages.destination or self.header.result

    @property
    def _shows_list(self) -> bool:
        return len(self.pages.stack) == 1

    def tick(self, dt: float) -> None:
        super().tick(dt)
        self.header.tick(self._home.alarms, self._home.is_connected, self._home.failing_calendars)

    def handle(self, input: Input) -> None:
        if not (pressed(input) and self._shows_list and self.header.handle(input)):
            super().handle(input)

    def draw(self, canvas: Canvas) -> None:
        if not self.header.is_open:
            super().draw(canvas)
        if self._shows_list:
            self.header.draw(canvas, _HEADER)
