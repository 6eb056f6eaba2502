"""The screen after a win."""

from typing import TYPE_CHECKING

from smartalarm_games.game import TITLE_PREFIX, Input, pressed
from smartalarm_games.models.ring import WindowSession
from smartalarm_games.ring import parts, wording
from smartalarm_games.window.kit import Box, Canvas, polar, theme, widgets
from smartalarm_games.window.screen import Home, Play, Still
from smartalarmd.messages.language import tr

if TYPE_CHECKING:
    from smartalarm_games.ring.challenge import Challenge

_SUN = (theme.WIDTH / 2, 190)


class Morning(Still[Home | Play]):
    """Greets the winner with the time, the streak and the next alarm."""

    def __init__(self, won: "Challenge", session: WindowSession) -> None:
        self._won, self._session = won, session
        self._greeting = wording.greeting()
        self._status = session.game.status

    @property
    def title(self) -> str:
        if self.animating:
            return TITLE_PREFIX + self._status
        warning = f"{wording.PHONE_MAY_RING} " if self._session.event["phone_may_ring"] else ""
        return f"{TITLE_PREFIX}{self._greeting}. {warning}{self._status}"

    @property
    def animating(self) -> bool:
        return self._won.game_screen.is_showing_win

    def handle(self, input: Input) -> None:
        if self.animating:
            self._won.game_screen.handle(input)
            return
        match pressed(input).lower():
            case "escape":
                self.close()
            case "space" if not self._session.errand:
                self.result = Play(
                    self._session.info, self._session.ring["difficulty"], self._session.options
                )
            case "h":
                self.result = Home()

    def tick(self, dt: float) -> None:
        self._session.background.deliver()  # News of the phone comes after the win.
        if self.animating:
            self._won.game_screen.tick(dt)

    def draw(self, canvas: Canvas) -> None:
        if self.animating:
            self._won.draw_game(canvas)
            return
        self._draw_greeting(canvas)
        play_on = [] if self._session.errand else [(tr("Space"), tr("Play on"), "space")]
        widgets.footer(canvas, [*play_on, ("H", tr("Home"), "h"), widgets.CLOSE_HINT])

    def _draw_greeting(self, canvas: Canvas) -> None:
        middle, horizon = _SUN
        with canvas.clipped(Box(0, 0, theme.WIDTH, horizon)):
            canvas.circle(_SUN, 70, theme.YELLOW)
        for degrees in range(-72, 73, 36):
            canvas.line(polar(_SUN, 94, degrees), polar(_SUN, 122, degrees), theme.YELLOW, 8)
        canvas.line((middle - 170, horizon), (middle + 170, horizon), theme.OUTLINE, 6)
        parts.clock(canvas, (middle, 290), 130)
        canvas.text(self._greeting, (middle, 410), 52, theme.YELLOW, bold=True)
        for row, fact in enumerate(wording.morning_facts(self._session.ring, self._session.event)):
            colour = theme.YELLOW if fact == wording.PHONE_MAY_RING else theme.MUTED
            canvas.text(fact, (middle, 490 + 46 * row), 32, colour)
