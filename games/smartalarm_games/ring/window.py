"""The window of a ring, which stays in front of the sleeper."""

import contextlib
import threading
import time
import traceback

from smartalarm_games.models.ring import End, WindowSession
from smartalarm_games.plug_ins import GameFailed
from smartalarm_games.ring.challenge import Challenge
from smartalarm_games.ring.check import AwakeCheck
from smartalarm_games.ring.plain import PlainRing
from smartalarm_games.ring.refocusing import Refocusing
from smartalarm_games.window.screen import Quit
from smartalarm_games.window.shell import MINIMUM_SIZE, Shell


def run() -> None:
    # The daemon's log is this process's stderr, so that is where a game's author finds why it failed.
    session = WindowSession(say=lambda _: traceback.print_exc())
    with Shell(hidden=True, size=MINIMUM_SIZE if session.is_check else None) as shell:
        session.background.wake = shell.wake
        # This makes the game, which can be slow, and so it waits until a display has been found.
        session.update(session.ring)
        window = RingWindow(shell, session)
        end = window.play()
        # If a game fails after its win, the alarm is over, so the window simply closes.
        with contextlib.suppress(GameFailed):
            if end == "won" and isinstance(window.screen, Challenge) and session.game.outcome == "won":
                from smartalarm_games import playing  # The ring's window must not wait for the arcade.

                shell.release()
                playing.run(shell, shell.run(window.screen.morning()))


class RingWindow:
    """Shows the window when the ring begins, brings it back when it is put aside, and ends its screen."""

    screen: AwakeCheck | Challenge | PlainRing

    def __init__(self, shell: Shell, session: WindowSession) -> None:
        self._shell, self._session = shell, session
        self._refocusing = Refocusing()
        self._is_screen_outdated = False
        self._was_focused = False
        self._summons = 0
        self._wakes_at: float | None = None

    def play(self) -> End | Quit:
        """Run the ring's screen to its end. If a plug-in fails, Math goes on in the same window."""
        shell, session = self._shell, self._session
        while True:
            try:
                self.screen, self._is_screen_outdated = self._screen_type()(session), False
                shell.prepare(self.screen)
                end = shell.run(self.screen, before_tick=self._step)
                if not self._is_screen_outdated:
                    return end
            except GameFailed as error:
                # The screen may still have been showing the game before the one that is owed.
                if not session.is_plain and error.name == session.info.name:
                    session.replace_failed_game(error.name, session.info.title, error)

    def _screen_type(self) -> type[AwakeCheck | Challenge | PlainRing]:
        return AwakeCheck if self._session.is_check else PlainRing if self._session.is_plain else Challenge

    def _step(self) -> None:
        self.screen.result = self._session.refresh(self._shell.visible)
        self._shell.pulses = self._session.ring["is_harsh"]
        if self.screen.result is not None:
            return
        if type(self.screen) is not self._screen_type():  # An alarm with a game can join a plain one.
            self.screen.result, self._is_screen_outdated = "closed", True
        elif self._session.is_put_away:
            self._shell.hide()
            self._was_focused = False
        else:
            self._keep_in_front()

    def _keep_in_front(self) -> None:
        shell, ring, summons = self._shell, self._session.ring, self._session.event["summons"]
        if not shell.visible and (wait := ring["since"] - time.time()) > 0:
            # A hidden window steps only a few times a second, so a timer makes it appear on time.
            if self._wakes_at != ring["since"]:
                self._wakes_at = ring["since"]
                timer = threading.Timer(wait + 0.001, shell.wake)
                timer.daemon = True
                timer.start()
            return
        if self._was_focused and not shell.focused:
            self._session.leave()
        self._was_focused = shell.focused
        is_summoned = summons not in (0, self._summons)
        is_due = self._refocusing.is_due(shell.focused, time.monotonic())
        if not shell.visible or is_summoned or (is_due and ring["phase"] in ("ringing", "asking")):
            self._summons = summons
            shell.insist()
            self._refocusing.note_try(time.monotonic())
