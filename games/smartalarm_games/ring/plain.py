"""The screen of a ring that has no game."""

from smartalarm_games.game import TITLE_PREFIX, Input, pressed
from smartalarm_games.models.ring import End, WindowSession
from smartalarm_games.ring import parts, wording
from smartalarm_games.window.kit import Box, Canvas, theme
from smartalarm_games.window.screen import Still
from smartalarmd.messages.language import tr

STOP = Box(340, 540, 600, 160)
_STOP_BESIDE_SNOOZE, _SNOOZE = Box(148, 540, 600, 160), Box(772, 540, 360, 160)


class PlainRing(Still[End]):
    """A timer or a plain alarm: the time, the name, and a button that stops it."""

    def __init__(self, session: WindowSession) -> None:
        self._session = session

    @property
    def title(self) -> str:
        return TITLE_PREFIX + wording.plain_prompt(self._session.ring)

    def handle(self, input: Input) -> None:
        session, name = self._session, pressed(input)
        if name == "enter":
            session.stop_plain_ring()
        elif name == "escape":
            self.close()
        elif offer := next((offer for offer in session.offers() if parts.KEYS[offer] == name), None):
            session.choose(offer)

    def draw(self, canvas: Canvas) -> None:
        ring, offers, middle = self._session.ring, self._session.offers(), theme.WIDTH / 2
        parts.clock(canvas, (middle, 180), 300)
        parts.name(canvas, Box.around((middle, 384), theme.STAGE.width, 132), ring, 96, "center")
        is_up = tr("Time is up") if ring["is_timer"] and ring["phase"] == "ringing" else ""
        canvas.text(
            wording.note(ring, wording.lateness(ring) or wording.silence(ring) or is_up), (middle, 486), 40
        )
        parts.big_button(
            canvas, _STOP_BESIDE_SNOOZE if "snooze" in offers else STOP, tr("Stop"), tr("Enter"), "enter"
        )
        if "snooze" in offers:
            parts.snooze_button(canvas, _SNOOZE, ring, is_main=False)
        parts.footer(canvas, ring, offers)

    def close(self) -> None:
        self._session.leave(closed=True)
