"""A ring as its player meets it: the game that is owed, what else is on offer, and how it ends.

`RingSession` holds the rules that every front end shares. Its two subclasses differ in how they wait.
A window must keep drawing, so it waits on other threads. A terminal waits for each reply,
so that lines which were typed ahead reach the right game.
"""

import contextlib
import math
import os
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from random import Random
from typing import Any, Literal

from smartalarm_games import registry
from smartalarm_games.game import Setup
from smartalarm_games.models import errand
from smartalarm_games.models.daemon import Background, events_of
from smartalarmd import client
from smartalarmd.messages.language import tr
from smartalarmd.options.kinds import ERRAND, NO_GAME, QUIZ
from smartalarmd.protocol import DaemonDown, Refused, queries, requests, wire
from smartalarmd.protocol.replies import Event, Ring

Offer = Literal["snooze", "hush", "switch", "walk", "nocard", "stop"]
End = Literal["won", "closed"]

FALLBACK_GAME = "math"
WON_OUTCOMES = ("won", "checking")
_BETWEEN_ROUNDS = ("snoozed", "resting")
_MOVE_REPORT_SECONDS = 0.25
_HEARTBEAT_SECONDS = 1


def still_live(ring: Ring, event: Event) -> Ring | None:
    """The ring as the event describes it, or None if it is over."""
    return event["ring"] if event["ring"] and event["ring"]["id"] == ring["id"] else None


def outcome_of(ring: Ring, event: Event) -> str | None:
    """How the ring ended, or None if the event does not say."""
    return event["ending"]["outcome"] if event["ending"] and event["ending"]["id"] == ring["id"] else None


def wait_for_end(ring: Ring, connection: client.Connection) -> Event:
    """Wait while the ring is played somewhere else, and return the first event after its end."""
    return next(event for event in events_of(connection) if not still_live(ring, event))


def wait_for_line(ring: Ring, read_line: Callable[[int], str | None], while_phase: str = "") -> str | None:
    """Return a typed line, or None if the ring first ends, or leaves the phase that is given.

    `read_line` returns None once the descriptor that it is given can be read.
    """
    while True:
        with client.connect() as connection, contextlib.suppress(DaemonDown):
            for event in events_of(connection):
                if not (live := still_live(ring, event)) or while_phase not in ("", live["phase"]):
                    return None
                if not connection.has_waiting and (line := read_line(connection.socket.fileno())) is not None:
                    return line


class RingSession(ABC):
    """One front end's part in a ring.

    `game` is the game that is owed, and `info` describes it. Both are set by `update`, unless `is_plain`.
    `say` is given sentences about what has gone wrong, such as a game that cannot be played.
    """

    front: str

    def __init__(self, ring: Ring, say: Callable[[str], None]) -> None:
        self.ring = ring
        self.is_won = False
        self.failed_title = ""  # This is set while Math stands in for a game that has failed.
        self._say = say
        self._ticket = ""  # This is the ticket of `game`, so a different one calls for a new game.
        self._saved: dict[str, int] = {}
        self._moved_at = -math.inf
        self._advances = 0  # This is how many of the game's advances the daemon has been told of.
        self.errand: errand.Errand | None = None  # This is `game`, if that is the errand.

    @property
    def is_plain(self) -> bool:
        """Whether it is a timer or a plain alarm, which has no game."""
        return self.ring["game"] == NO_GAME

    @property
    def options(self) -> dict[str, str]:
        return {"deck": deck} if self.info.name == QUIZ and (deck := self.ring["deck"]) else {}

    @abstractmethod
    def _send(self, request: wire.Request[Any]) -> bool:
        """Send a request, and return False if it is known to have been refused."""

    @abstractmethod
    def _try_code(self, asking: errand.Errand, request: requests.TryCode) -> None:
        """Send a code, and give the verdict to the errand."""

    def update(self, ring: Ring) -> bool:
        """Take in the daemon's latest account of the ring, and return whether a new game has begun."""
        self.ring = ring
        if ring["ticket"] != self._ticket and ring["phase"] != "asking":
            self.is_won, self.failed_title = False, ""
            if self.is_plain:
                self._ticket, self.errand = ring["ticket"], None
            else:
                self._begin(ring["game"])
            return True
        if self.errand:
            self.errand.update(ring)
        elif self.is_won:
            # The daemon still asks for this game, so it may have died before it stored the win.
            self._send_win()
        return False

    def report(self, has_moved: bool = False) -> None:
        """Tell the daemon what has happened in the game. Call this after each input and each tick."""
        if self.errand:
            if code := self.errand.take_entered():
                self._try_code(self.errand, requests.TryCode(ticket=self._ticket, code=code))
            return
        # The win is noted before anything is sent, so that `update` still knows of it if the daemon dies.
        was_won, self.is_won = self.is_won, self.is_won or self.game.outcome == "won"
        if has_moved:
            self._report_move()
        if self.game.saved != self._saved:
            self._saved = dict(self.game.saved)
            self._send(requests.Save(game=self.info.name, saved=self._saved))
        if self.is_won and not was_won:
            self._send_win()

    def _report_move(self) -> None:
        # An advance that came between moves is told with the next one, so a game left running earns nothing.
        advances = self.game.advances
        is_progress = advances > self._advances
        if is_progress or time.monotonic() - self._moved_at >= _MOVE_REPORT_SECONDS:
            self._moved_at, self._advances = time.monotonic(), advances
            self._send(requests.Played(ticket=self._ticket, front=self.front, is_progress=is_progress))

    def stop_plain_ring(self) -> None:
        self.is_won = True
        self._send_win()

    def offers(self) -> list[Offer]:
        """What the player may do now, besides playing."""
        ring = self.ring
        is_errand = ring["game"] == ERRAND
        possible: dict[Offer, bool] = {
            "snooze": ring["snoozes_left"] > 0,
            "hush": ring["can_hush"],
            "switch": not (self.is_plain or is_errand) and time.time() >= (ring["switch_at"] or math.inf),
            "walk": is_errand and ring["can_walk"],
            "nocard": is_errand,
            "stop": not self.is_plain and ring["phase"] != "early" and bool(ring["phrase"]),
        }
        return [offer for offer, is_possible in possible.items() if is_possible]

    def choose(self, offer: Offer, phrase: str = "") -> bool:
        """Take up an offer, and return False if it is known to have been refused. "stop" needs the phrase."""
        if offer == "switch":
            is_limited = self.front == "terminal"
            among = [info.name for info in registry.installed() if info.terminal] if is_limited else None
            return self._send(requests.SwitchGame(ticket=self._ticket, among=among))
        if offer == "walk":
            return self._send(requests.Walk(ticket=self._ticket))
        if offer == "nocard":
            return self._send(requests.NoCard(ticket=self._ticket))
        if offer == "stop":
            return self._send(requests.Stop(phrase=phrase))
        return self._send(requests.Snooze() if offer == "snooze" else requests.Hush())

    def replace_failed_game(self, name: str, title: str, error: Exception) -> None:
        """Begin Math in place of a game that has raised an error, so that the alarm can still be won.

        A game that fails after it has been won stays won. Math cannot stand in for the errand.
        """
        if name in (FALLBACK_GAME, ERRAND):
            raise error
        self.failed_title = title
        if not self.is_won:
            self._say(tr("{game} has failed, so it is Math instead.", game=title))
        self._begin(FALLBACK_GAME)
        if self.is_won:
            self._send_win()

    def _send_win(self) -> None:
        # Math may have stood in for the ring's game, and the history names the one that was played.
        self._send(requests.Won(ticket=self._ticket, game=None if self.is_plain else self.info.name))

    def _begin(self, name: str) -> None:
        ring, title = self.ring, name
        # The ring carries the saved values of its own game only, and Math must not be given those.
        saved = ring["saved"] if name == ring["game"] else client.ask(queries.Saved()).get(name, {})
        try:
            self.info = errand.INFO if name == ERRAND else registry.load(name)
            title = self.info.title
            if self.front == "terminal" and not self.info.terminal:
                self._say(tr("{game} needs a window, so it is Math here.", game=title))
                self._begin(FALLBACK_GAME)
            else:
                self.game = self.info.make(Random(), Setup(ring["difficulty"], True, saved, self.options))
                self._saved, self._advances = dict(self.game.saved), self.game.advances
        except Exception as error:  # Another package's code can raise anything.
            self.replace_failed_game(name, title, error)
        self._ticket, self._moved_at = ring["ticket"], -math.inf
        self.errand = self.game if isinstance(self.game, errand.Errand) else None
        if self.errand:
            self.errand.update(ring)


class WindowSession(RingSession):
    """The session of a front end that draws frames. It raises Refused if there is no ring to show.

    The daemon opens the window just before a ring or an awake check, so that it can appear at once.
    Until then, `ring` is the one that is coming. During a snooze or a rest the window `is_put_away`:
    it is hidden but lives on, so that the game comes back as it stood.
    """

    front = "window"

    def __init__(self, say: Callable[[str], None]) -> None:
        connection = client.Connection()
        events = events_of(connection, self.front)
        self.event = next(events)
        if not (ring := self.event["coming"] or self.event["ring"]):
            raise Refused("ring.none_is_ringing")
        super().__init__(ring, say)
        self.is_check = ring["phase"] == "asking"
        self.is_shown = self.is_put_away = self._is_lost = False
        self._heartbeat_at = -math.inf
        self.background = Background(lambda request: connection.send(request.verb, **request.arguments()))
        self.background.read(events, self._take)

    def refresh(self, is_shown: bool) -> End | None:
        """Catch up with the daemon, and return how the window's part has ended, if it has.

        Call this on every step of the loop, because the daemon replaces a window that stops calling it.
        """
        self.is_shown = is_shown
        self.background.deliver()
        ring, is_wanted = self._ring_to_show(), self.event["window"]
        if outcome_of(self.ring, self.event) in WON_OUTCOMES:
            # The daemon ends an errand by itself, and that news can come before the verdict on the code.
            live = still_live(self.ring, self.event)
            if self.errand and self.errand.awaits_win and (not live or live["phase"] == "checking"):
                self.is_won, self.errand.outcome = True, "won"
            if self.is_won:
                return "won"
        is_between_rounds = ring is not None and ring["phase"] in _BETWEEN_ROUNDS
        self.is_put_away = is_between_rounds and not self.event["summons"]
        if self._is_lost or not ring or not (is_wanted or self.is_put_away):
            return "closed"
        # The awake check has a smaller window than a game, so the daemon opens a new one between them.
        if (ring["phase"] == "asking") != self.is_check:
            return "closed"
        if ring is not self.ring:
            self.update(ring)
        if time.monotonic() - self._heartbeat_at >= _HEARTBEAT_SECONDS:
            self._heartbeat_at = time.monotonic()
            self._send(requests.Alive(pid=os.getpid()))
        return None

    def _ring_to_show(self) -> Ring | None:
        live, coming = self.event["ring"], self.event["coming"]
        if not (coming and live and live["id"] == coming["id"]):
            return coming or live
        if not self.is_shown or live["phase"] == "checking":
            return coming
        # The window comes back on the instant, and must stay although the daemon's news comes later.
        if live["phase"] in _BETWEEN_ROUNDS and time.time() >= coming["since"]:
            return coming
        # A game that is on the screen goes on until the next round of the same ring really begins.
        return live

    def confirm(self, number: str) -> None:
        """Answer the awake check."""
        self._send(requests.Confirm(code=number))

    def leave(self, closed: bool = False) -> None:
        """Say that the player has turned away or closed the window, which makes a sounding alarm loud.

        Closing the window of a test ends the test.
        """
        if not (closed and self.is_won):
            self._send(
                requests.EndTest() if closed and self.ring["is_test"] else requests.Leave(closed=closed)
            )

    def _send(self, request: wire.Request[Any]) -> bool:
        self.background.send(request)
        return True

    def _try_code(self, asking: errand.Errand, request: requests.TryCode) -> None:
        # The window's own connection passes over replies, so this request has one of its own.
        self.background.work(
            lambda: client.ask(request)["right"],
            asking.note_verdict,
            lambda refusal: asking.note_refusal(refusal.cause.for_window()),
        )

    def _take(self, event: Event | None) -> None:
        self.event, self._is_lost = event or self.event, event is None


class TerminalSession(RingSession):
    """The session of a front end that reads lines. While it is in use, the daemon keeps its window away."""

    front = "terminal"

    def run(self, on_ring: Callable[[Ring], None], take_input: Callable[[int], bool]) -> Event:
        """Follow the ring until no game is owed, and return the event that says so.

        `on_ring` gets each new account of the ring, and must pass it to `update`.
        `take_input` handles one input, or returns False once the descriptor that it is given can be read.
        """
        while True:
            # A daemon that restarts goes on ringing, so the same game goes on over a new connection.
            with client.connect() as self._connection, contextlib.suppress(DaemonDown):
                for event in events_of(self._connection, self.front):
                    ring = still_live(self.ring, event)
                    if not ring or ring["phase"] in ("checking", "asking"):
                        return event
                    on_ring(ring)
                    while not self._connection.has_waiting and take_input(self._connection.socket.fileno()):
                        pass

    def _send(self, request: wire.Request[Any]) -> bool:
        try:
            self._connection.ask(request)
        except DaemonDown:
            raise
        except Refused as refusal:
            # A late move or win needs no message, because the next event shows that the ring has moved on.
            if not isinstance(request, requests.Played | requests.Won):
                self._say(str(refusal))
            return False
        return True

    def _try_code(self, asking: errand.Errand, request: requests.TryCode) -> None:
        try:
            asking.note_verdict(is_right := self._connection.ask(request)["right"])
            if not is_right:  # The next prompt says how long the wait is.
                asking.update(self._connection.ask(queries.Ring()))
        except DaemonDown:
            raise
        except Refused as refusal:
            asking.note_refusal(refusal.cause.for_window())
