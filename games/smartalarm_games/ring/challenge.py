"""The screen on which a ring's game is played."""

from smartalarm_games.game import TITLE_PREFIX, Input, Key, Pick, pressed
from smartalarm_games.models.ring import End, WindowSession
from smartalarm_games.ring import banner, parts, wording
from smartalarm_games.ring.inset import Inset, inside
from smartalarm_games.ring.morning import Morning
from smartalarm_games.ring.no_card import NoCardDialog
from smartalarm_games.ring.phrase import PhraseDialog
from smartalarm_games.window.game_screen import GameScreen
from smartalarm_games.window.kit import Canvas, Point
from smartalarmd.messages.language import tr


class Challenge:
    """Draws the session's game between the banner and the buttons for what else is on offer."""

    def __init__(self, session: WindowSession) -> None:
        self.result: End | None = None
        self._session = session
        self.game_screen = GameScreen(session.info, session.game)
        self._dialog: PhraseDialog | NoCardDialog | None = None
        # After a snooze the game waits for its player, who may still be in bed.
        self._is_paused = False

    @property
    def title(self) -> str:
        return TITLE_PREFIX + self._dialog.title if self._dialog else self.game_screen.title

    @property
    def is_typing(self) -> bool:
        return not self._dialog and self.game_screen.is_typing

    @property
    def animating(self) -> bool:
        return not (self._dialog or self._is_paused) and self.game_screen.animating

    def handle(self, input: Input) -> None:
        name = pressed(input)
        offer = next((offer for offer in self._session.offers() if parts.KEYS[offer] == name), None)
        if self.game_screen.is_showing_win:
            self.game_screen.handle(input)
        elif self._dialog:
            if name == "escape":
                self._dialog = None
            elif self._dialog.handle(input):
                self._session.choose(self._dialog.offer, self._dialog.typed)
        elif offer == "stop":
            self._dialog = PhraseDialog(self._session.ring["phrase"])
        elif offer == "nocard":
            self._dialog = NoCardDialog()
        elif offer:
            self._session.choose(offer)
        elif name == "escape":
            self.close()
        else:
            self._is_paused &= isinstance(input, Key) and not input.down
            self._session.report(has_moved=self.game_screen.handle(input))

    def tick(self, dt: float) -> None:
        if self.game_screen.game is not self._session.game and not self.game_screen.is_showing_win:
            self.game_screen, self._dialog = GameScreen(self._session.info, self._session.game), None
            self._is_paused = False
        if self._session.is_put_away:
            self._is_paused, self._dialog = True, None
        if not (self._dialog or self._is_paused):
            self.game_screen.tick(dt if self._session.is_shown else 0)
        self._session.report()

    def draw(self, canvas: Canvas) -> None:
        self.draw_game(canvas)
        if self._dialog:
            self._dialog.draw(canvas)
        else:
            parts.footer(canvas, self._session.ring, self._session.offers())

    def pick(self, position: Point) -> Pick | None:
        return None if self._dialog else self.game_screen.pick(inside(banner.GAME, position))

    def close(self) -> None:
        """Leave it to the daemon whether the window goes. While the alarm sounds, it stays."""
        self._session.leave(closed=True)

    def morning(self) -> Morning:
        """The screen that follows this one after a win."""
        return Morning(self, self._session)

    def draw_game(self, canvas: Canvas) -> None:
        """Draw everything but the footer."""
        session, ring = self._session, self._session.ring
        is_waiting = self._is_paused and self.game_screen.animating
        if not self.game_screen.is_showing_win:  # The ring has moved on to its next game by then.
            self.game_screen.caption = tr("Paused until you move") if is_waiting else wording.position(ring)
        self.game_screen.draw(Inset(canvas, banner.GAME))
        failure = session.failed_title and tr("{game} has failed", game=session.failed_title)
        news = wording.lateness(ring) or wording.silence(ring) or failure or wording.strictness(ring)
        note = wording.note(ring, "" if session.is_won else news)
        banner.draw(canvas, ring, note, can_snooze="snooze" in session.offers() and not session.is_won)
