"""The alarms, and the changes to them."""

import contextlib
import os
import socket
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from smartalarm_games.models.daemon import Background, events_of
from smartalarm_home.models import alarm_words
from smartalarm_home.models.live import Live
from smartalarmd import client
from smartalarmd.messages import NOTHING, Message
from smartalarmd.messages.catalogue import action_of
from smartalarmd.messages.language import tr
from smartalarmd.protocol import Refused, queries, requests, wire
from smartalarmd.protocol.replies import Alarm, Calendar, Checked
from smartalarmd.storage import drives

T = TypeVar("T")
# While the daemon is away, the wait between tries doubles up to this, so that a tray stays idle.
_LONGEST_WAIT_SECONDS = 60


class _Lists(NamedTuple):
    alarms: list[Alarm]
    calendars: list[Calendar]
    missing_sounds: set[str]


class HomeModel:
    """The alarms in the order of ringing, and a sentence of `news` on the last change.

    It `is_loaded` once it has heard from the daemon, or knows that there is none.
    """

    def __init__(self, wake: Callable[[], None]) -> None:
        self.alarms: list[Alarm] = []
        self.calendars: dict[int, Calendar] = {}  # A followed calendar is also the alarm with its id.
        self.missing_sounds: set[str] = set()
        self.is_loaded = self.is_connected = False
        self.news, self.is_bad_news, self._advice = "", False, NOTHING
        self.last_changed: int | None = None  # This is the id of the alarm that was changed last.
        self.unanswered = 0  # This counts the changes that the daemon has not answered yet.
        self.reading = 0  # This counts the jobs that only read, and so need hold up no change.
        self._is_closed, self._try_now = False, threading.Event()
        self._connection: client.Connection | None = None
        self.live = Live(self.say_refusal)
        self.background = Background()
        self.background.wake = self.live.background.wake = wake
        self.background.read(self._lists(), self._take)
        self.background.send(queries.Ping(), lambda _: self.reconnect(), self.say_refusal)  # This starts it.

    def close(self) -> None:
        self._is_closed = True
        self.reconnect()
        self.background.close()
        self.live.close()
        if self._connection:
            # Shutting the socket down ends the thread that is waiting on it.
            with contextlib.suppress(OSError):
                self._connection.socket.shutdown(socket.SHUT_RDWR)

    def reconnect(self) -> None:
        self._try_now.set()

    def find(self, alarm_id: int) -> Alarm | None:
        return next((alarm for alarm in self.alarms if alarm["id"] == alarm_id), None)

    @property
    def next_to_ring(self) -> Alarm | None:
        return next((alarm for alarm in self.alarms if alarm["ringing"] or alarm["next"]), None)

    def ask(self, request: wire.Request[T], done: Callable[[T], object]) -> None:
        """Send a request after all earlier ones. A refusal becomes the news."""
        self.background.send(request, *self._answers(done))

    def work(self, job: Callable[[], T], done: Callable[[T], object]) -> None:
        """Do as `ask` does with a job that can take a minute, and which others must not queue behind."""
        self.background.work(job, *self._answers(done))

    def read(self, job: Callable[[], T], done: Callable[[T], object]) -> None:
        def counted(take: Callable[[Any], object], answer: object) -> None:
            self.reading -= 1
            take(answer)

        self.reading += 1
        self.background.work(job, partial(counted, done), partial(counted, self.say_refusal))

    def change(
        self, request: wire.Request[Any], news: str, then: Callable[[], object] = lambda: None
    ) -> None:
        """Change alarms. If that is done, call `then`, and say `news` and when the alarm now rings."""

        def changed(reply: Any) -> None:
            then()
            self.say(news)
            for alarm in reply if isinstance(reply, list) else [reply]:
                self.show(alarm)
                self.report([news, alarm_words.rings(alarm), *alarm.get("notes", [])], alarm)

        self.ask(request, changed)

    def switch(self, alarm: Alarm, then: Callable[[], object] = lambda: None) -> None:
        """A one-off whose only ring is left out counts as off, and turning it on brings that ring back."""
        if alarm_words.is_on(alarm):
            self.change(requests.Off(alarm=alarm["id"]), "", then)
        else:
            self.change((requests.Unskip if alarm["enabled"] else requests.On)(alarm=alarm["id"]), "", then)

    def delete(self, alarm: Alarm, then: Callable[[], object] = lambda: None) -> None:
        def deleted(_: object) -> None:
            self.alarms = [one for one in self.alarms if one["id"] != alarm["id"]]
            then()
            self.say(
                tr("Deleted: {time}, {name}.", time=alarm_words.clock(alarm), name=alarm_words.name(alarm))
            )

        self.ask(requests.Delete(alarm=alarm["id"]), deleted)

    def undo(self) -> None:
        self.ask(requests.Undo(), lambda reply: self.say(reply["undone"]))

    def show(self, alarm: Alarm) -> None:
        """List an alarm that has just been changed, before the daemon's event comes."""
        self.last_changed = alarm["id"]
        others = (one for one in self.alarms if one["id"] != alarm["id"])
        self.alarms = sorted([*others, alarm], key=alarm_words.order)

    def say(self, news: str | Message, is_bad: bool = False) -> None:
        self.news, self.is_bad_news = news if isinstance(news, str) else news.for_window(), is_bad
        self._advice = NOTHING

    def say_refusal(self, refusal: Refused) -> None:
        self.say(refusal.message, is_bad=True)
        self._advice = refusal.advice

    def report(self, said: Sequence[str | Message], reply: Checked) -> None:
        """There is room for one fault only, and the strip at the top shows the rest."""
        faults = [one["detail"] for one in reply.get("findings", []) if not one["ok"]]
        parts = [*said, reply.get("installed", ""), *faults[-1:]]
        news = " ".join(one if isinstance(one, str) else one.for_window() for one in parts if one)
        self.say(news, is_bad=bool(faults))

    @property
    def offer(self) -> str:
        """The words on the button that follows the last refusal's advice, if the window can follow it."""
        action, button = action_of(self._advice) or (None, "")
        return button if action in ("dismiss", "play_early") else ""

    def take_offer(self) -> None:
        alarm_id = self._advice.values.get("id")
        self.say("")
        self.live.play(early=alarm_id)

    def _answers(self, done: Callable[[T], object]) -> tuple[Callable[[T], None], Callable[[Refused], None]]:
        def counted(take: Callable[[Any], object]) -> Callable[[Any], None]:
            def answered(answer: Any) -> None:
                self.unanswered -= 1
                self.reconnect()  # The request may have started the daemon.
                take(answer)

            return answered

        self.unanswered += 1
        return counted(done), counted(self.say_refusal)

    def _lists(self) -> Iterator[_Lists | None]:
        """Yield the alarms whenever they may have changed, and None while there is no daemon."""
        wait = 0.5
        while not self._is_closed:
            # This does not start the daemon, because someone may just have stopped it on purpose.
            with contextlib.suppress(Refused), client.Connection() as self._connection:
                seen, wait = None, 0.25
                for event in events_of(self._connection):
                    if seen != (seen := (event["revision"], event["status"], event["locked"])):
                        yield _ask_for_lists(self._connection)
            if wait in (0.25, 2):  # At first, it gets a moment to start.
                yield None
            self._try_now.wait(wait := min(2 * wait, _LONGEST_WAIT_SECONDS))
            self._try_now.clear()

    def _take(self, lists: _Lists | None) -> None:
        self.is_loaded, self.is_connected = True, lists is not None
        if lists:
            self.alarms, self.missing_sounds = lists.alarms, lists.missing_sounds
            self.calendars = {calendar["id"]: calendar for calendar in lists.calendars}


def _ask_for_lists(connection: client.Connection) -> _Lists:
    alarms = sorted(connection.ask(queries.List()), key=alarm_words.order)
    calendars = connection.ask(queries.Calendars()) if any(alarm["calendar"] for alarm in alarms) else []
    files = filter(os.path.isabs, {alarm["sound"] for alarm in alarms})
    return _Lists(alarms, calendars, set(filter(drives.is_missing, files)))
