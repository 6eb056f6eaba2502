"""The state of the screens that are shown when no alarm is ringing."""

import contextlib
import socket
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from smartalarm_games.models.daemon import Background, events_of
from smartalarm_home.models import alarm_words
from smartalarm_home.models.calendar_draft import CalendarDraft
from smartalarm_home.models.draft import AlarmDraft
from smartalarm_home.models.sound_trial import SoundTrial
from smartalarmd import client
from smartalarmd.messages import NOTHING, Message
from smartalarmd.messages.catalogue import action_of
from smartalarmd.protocol import Refused, queries, requests, wire
from smartalarmd.protocol.replies import AddedCalendar, Alarm, Calendar, Checked

_RECONNECT_SECONDS = 1
_Lists = tuple[list[Alarm], list[Calendar]]


class HomeModel:
    """The alarms in the order of ringing, the changes to them, and a sentence of `news` on the last change.

    No method waits for the daemon. The attributes change only during `deliver`,
    which a screen calls on every tick. `wake` is called from another thread when that is worth doing.
    """

    def __init__(self, wake: Callable[[], None]) -> None:
        self.alarms: list[Alarm] = []
        self.calendars: dict[int, Calendar] = {}  # A followed calendar is also the alarm with its id.
        self.is_connected = True
        self._is_adding = False
        self._take(_ask_for_lists(client.ask))
        self.news, self.is_bad_news, self._advice = "", False, NOTHING
        self.last_changed: int | None = None  # This is the id of the alarm that was changed last.
        self._closed = threading.Event()
        self._connection: client.Connection | None = None
        self.sound_trial = SoundTrial(self.say_refusal)
        self.background = Background()
        self.background.wake = self.sound_trial.background.wake = wake
        self.background.read(self._lists(), self._take)

    @property
    def failing_calendars(self) -> list[int]:
        return [number for number, calendar in self.calendars.items() if calendar["problem"]]

    def deliver(self) -> None:
        self.background.deliver()
        self.sound_trial.background.deliver()

    def close(self) -> None:
        self._closed.set()
        self.background.close()
        self.sound_trial.close()
        if self._connection:
            # Shutting the socket down ends the thread that is waiting on it.
            with contextlib.suppress(OSError):
                self._connection.socket.shutdown(socket.SHUT_RDWR)

    def save(self, draft: AlarmDraft, then: Callable[[], None]) -> None:
        if not draft.time.text.strip():
            self.say("Type a time first.", is_bad=True)
        elif request := draft.request():
            self.say("Saving…")  # A radio is tried first, which can take a few seconds.
            self.change(request, "Set." if draft.alarm_id is None else "Saved.", then)
        else:
            then()

    def change(self, request: wire.Request[Any], news: str, then: Callable[[], None] = lambda: None) -> None:
        """Change one alarm. If that is done, call `then`, and say `news` and when the alarm now rings."""

        def changed(reply: Any) -> None:
            then()
            self.say(news)
            for alarm in reply if isinstance(reply, list) else [reply]:
                self.last_changed = alarm["id"]
                self._show([*(one for one in self.alarms if one["id"] != alarm["id"]), alarm])
                self._report([news, alarm_words.rings(alarm), *alarm.get("notes", [])], alarm)

        self.background.send(request, changed, self.say_refusal)

    def delete(self, alarm: Alarm, then: Callable[[], None]) -> None:
        def deleted(_: Alarm) -> None:
            then()
            self.say(f"Deleted: {alarm_words.clock(alarm)}, {alarm_words.name(alarm)}.")

        self.background.send(requests.Delete(alarm=alarm["id"]), deleted, self.say_refusal)

    def add_calendar(self, draft: CalendarDraft, then: Callable[[Alarm], None]) -> None:
        """Reading a calendar can take a minute, so other changes do not queue behind it."""

        def add() -> tuple[AddedCalendar, Alarm]:
            calendar = client.ask(request)
            return calendar, client.ask(queries.Show(alarm=calendar["id"]))

        def added(reply: tuple[AddedCalendar, Alarm]) -> None:
            (calendar, alarm), self._is_adding = reply, False
            self.calendars[alarm["id"]], self.last_changed = calendar, alarm["id"]
            self._show([*(one for one in self.alarms if one["id"] != alarm["id"]), alarm])
            then(alarm)
            news: list[str | Message] = [
                f"Following {calendar['name']}.",
                alarm_words.rings(alarm),
                *calendar["notes"],
            ]
            self._report(news, calendar)

        def refused(refusal: Refused) -> None:
            self._is_adding = False
            self.say_refusal(refusal)

        if not draft.source:
            self.say("Paste the calendar's address first, or choose a file.", is_bad=True)
        elif not self._is_adding:
            request, self._is_adding = draft.request(), True
            self.say("Reading the calendar…")
            self.background.work(add, added, refused)

    def refresh_calendar(self, number: int, accept: bool = False) -> None:
        def refreshed(found: list[Calendar]) -> None:
            for calendar in found:
                self.calendars[number] = calendar
                self.say(calendar["problem"] or "It is up to date.", is_bad=bool(calendar["problem"]))

        self.say("Reading the calendar…")
        request = requests.RefreshCalendars(calendar=number, accept=accept)
        self.background.work(lambda: client.ask(request), refreshed, self.say_refusal)

    def remove_calendar(self, number: int, then: Callable[[], None]) -> None:
        def removed(calendar: Calendar) -> None:
            self._show([one for one in self.alarms if one["id"] != number])
            then()
            self.say(f"Removed: {calendar['name']}.")

        self.background.send(requests.RemoveCalendar(calendar=number), removed, self.say_refusal)

    def undo(self) -> None:
        self.background.send(requests.Undo(), lambda reply: self.say(reply["undone"]), self.say_refusal)

    def say(self, news: str | Message, is_bad: bool = False) -> None:
        self.news, self.is_bad_news = news if isinstance(news, str) else news.for_window(), is_bad
        self._advice = NOTHING

    def say_refusal(self, refusal: Refused) -> None:
        self.say(refusal.message, is_bad=True)
        self._advice = refusal.advice

    @property
    def offer(self) -> str:
        """The words on the button that follows the last refusal's advice, if the window can follow it."""
        action, button = action_of(self._advice) or (None, "")
        return button if action in ("dismiss", "play_early") else ""

    def take_offer(self) -> None:
        advice = self._advice
        self.say("")
        # An early game is dropped when its connection closes, so the one that watches asks for it.
        with contextlib.suppress(Refused):
            if self._connection and "id" in advice.values:
                self._connection.send(requests.Early.verb, alarm=advice.values["id"])
            if self._connection:
                self._connection.send(requests.Summon.verb)

    def _report(self, said: Sequence[str | Message], reply: Checked) -> None:
        """There is room for one fault only, and the header shows the rest."""
        faults = [one["detail"] for one in reply.get("findings", []) if not one["ok"]]
        parts = [*said, reply.get("installed", ""), *faults[-1:]]
        news = " ".join(one if isinstance(one, str) else one.for_window() for one in parts if one)
        self.say(news, is_bad=bool(faults))

    def _lists(self) -> Iterator[_Lists | None]:
        """Yield the alarms whenever they may have changed, and None while there is no daemon."""
        while not self._closed.is_set():
            # This does not start the daemon, because someone may just have stopped it on purpose.
            with contextlib.suppress(Refused), client.Connection() as self._connection:
                seen = None
                for event in events_of(self._connection):
                    if seen != (seen := (event["revision"], event["status"], event["locked"])):
                        yield _ask_for_lists(self._connection.ask)
            yield None
            self._closed.wait(_RECONNECT_SECONDS)

    def _take(self, lists: _Lists | None) -> None:
        self.is_connected = lists is not None
        if lists is not None:
            alarms, calendars = lists
            self.calendars = {calendar["id"]: calendar for calendar in calendars}
            self._show(alarms)

    def _show(self, alarms: list[Alarm]) -> None:
        self.alarms = sorted(alarms, key=alarm_words.order)


def _ask_for_lists(ask: Callable[[wire.Request[Any]], Any]) -> _Lists:
    alarms = ask(queries.List())
    return alarms, ask(queries.Calendars()) if any(alarm["calendar"] for alarm in alarms) else []
