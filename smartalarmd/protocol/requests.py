"""The requests that change something, or that begin something. Those that only read are in `queries`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from smartalarmd.protocol import Json
from smartalarmd.protocol.wire import Reply, Request

if TYPE_CHECKING:
    from smartalarmd.protocol import replies  # noqa: F401


class AboutAlarm(Request[Reply]):
    alarm: int | str  # This is an id or a name.


class Add(Request["replies.ChangedAlarm"], verb="add"):
    """Set an alarm. Sent again with the same token, it adds nothing."""

    when: str
    name: str | None = None
    repeat: str | None = None
    starting: str | None = None
    options: Json | None = None
    token: str | None = None
    nap: bool = False


class Timer(Request["replies.ChangedAlarm"], verb="timer"):
    """Ring once after this long, with no game."""

    span: str
    name: str | None = None
    options: Json | None = None


class Extend(AboutAlarm["replies.ChangedAlarm"], verb="extend"):
    """Give a timer more time."""

    span: str = "1m"


class Duplicate(AboutAlarm["replies.ChangedAlarm"], verb="duplicate"):
    """Copy an alarm. The copy is turned off if it would clash."""


class Edit(AboutAlarm["replies.ChangedAlarm"], verb="edit"):
    when: str | None = None
    name: str | None = None
    repeat: str | None = None
    starting: str | None = None
    options: Json | None = None


class Name(AboutAlarm["replies.Alarm"], verb="name"):
    name: str


class On(AboutAlarm["replies.ChangedAlarm"], verb="on"):
    """Turn an alarm on. A one-off that has rung is set for the next time that its hour comes."""


class Off(AboutAlarm["replies.ChangedAlarm"], verb="off"):
    """Turn an alarm off."""


class Toggle(AboutAlarm["replies.ChangedAlarm"], verb="toggle"):
    """Turn an alarm off if it is on, and on if it is off."""


class Delete(AboutAlarm["replies.Alarm"], verb="delete"):
    """Delete an alarm."""


class SwitchAll(Request["list[replies.ChangedAlarm]"], verb="switch_all"):
    """Do the same to several alarms, as one change. If it is refused for one, it is done to none."""

    alarms: list[int | str]
    action: str  # This is on, off, toggle or delete.


class Undo(Request["replies.Undone"], verb="undo"):
    """Take back the user's last change. Sent again, it takes back the change before that."""


class Undelete(Request["replies.Alarm"], verb="undelete"):
    """Bring back one of the last few alarms that this daemon has deleted."""

    alarm: int


class Skip(AboutAlarm["replies.SkippedAlarm"], verb="skip"):
    """Skip an alarm's next occurrence."""


class Unskip(AboutAlarm["replies.ChangedAlarm"], verb="unskip"):
    """Take back the latest skip or early win that is still ahead."""


class Move(AboutAlarm["replies.ChangedAlarm"], verb="move"):
    """Move an alarm's next occurrence, and no other."""

    when: str


class Pause(Request["list[replies.ChangedAlarm]"], verb="pause"):
    """Pause one repeating alarm until a day, or all of them. With no day, pause one timer or all."""

    until: str | None = None
    alarm: int | str | None = None
    from_: str | None = None  # This is its first day, if it is booked ahead.


class Resume(Request["list[replies.ChangedAlarm]"], verb="resume"):
    """End the pause that is under way, or cancel the booked one that has the day `from`."""

    alarm: int | str | None = None
    from_: str | None = None


class AboutRota(Request[Reply]):
    """Each of `shifts` is a rule such as "early=90m".

    The last three settle what a spreadsheet leaves open.
    """

    before: str | None = None
    shifts: str | list[str] | None = None
    person: str | None = None
    month: str | None = None
    date_order: str | None = None


class Import(AboutRota["replies.Imported"], verb="import"):
    """Read alarms from the file or the address at `path`, which messages call `file`."""

    path: str
    file: str | None = None
    options: Json | None = None
    dry_run: bool = False
    from_: str | None = None


class AboutCalendar(AboutRota[Reply]):
    name: str | None = None
    match: str | list[str] | None = None
    first_of_day: bool | None = None
    between: str | list[str] | None = None
    options: Json | None = None


class AddCalendar(AboutCalendar["replies.AddedCalendar"], verb="add_calendar"):
    """Follow a calendar. Its `source` is the full path of a file or a folder, or an address."""

    source: str


class EditCalendar(AboutCalendar["replies.AddedCalendar"], verb="edit_calendar"):
    """Change what is given, and read the calendar again. Skips and moves stay with their shifts."""

    calendar: int | str
    source: str | None = None


class ReadRota(AboutRota["list[Json]"], verb="read_rota"):
    """List the coming entries of a source, or of a followed calendar's, before any rule.

    It stores nothing.
    """

    calendar: int | str | None = None
    source: str | None = None


class RefreshCalendars(Request["list[replies.Calendar]"], verb="refresh_calendars"):
    """Read one calendar now, or all of them. Each that could not be read has a `problem`."""

    calendar: int | str | None = None
    accept: bool = False  # With this, shifts that have suddenly gone from the source no longer ring.


class RemoveCalendar(Request["replies.Calendar"], verb="remove_calendar"):
    calendar: int | str


class SetUpPhone(Request["replies.Phone"], verb="set_up_phone"):
    """Use this ntfy topic as a backup, once its server has shown that it can replace and cancel.

    With no `url` it makes a topic on ntfy.sh, so first ask the user whether that may be done.
    """

    url: str | None = None
    access_token: str | None = None


class TestPhone(Request[None], verb="test_phone"):
    """Send the phone a message now, as loud as a real one."""


class PhoneOff(Request["replies.Phone"], verb="phone_off"):
    """Cancel the phone's messages, and forget its topic."""


class WithdrawPhone(Request["replies.Phone"], verb="withdraw_phone"):
    """Cancel the phone's messages and send none while this connection stays open. The topic is kept."""


class NoteSetting(Request[None], verb="note_setting"):
    """A client has changed a setting in the file at `path`. `before` is its earlier value, as TOML."""

    path: str
    key: str
    before: str | None = None


class Watch(Request[None], verb="watch"):
    """Have an event sent now and after every change. A terminal that plays keeps the window away."""

    front: str | None = None


class Test(Request["replies.Ring"], verb="test"):
    """Ring now, for as long as this connection stays open."""

    name: str | None = None
    options: Json | None = None


class EndTest(Request[None], verb="end_test"):
    """End a test, as stopped. Any other ring refuses it."""


class Preview(Request[None], verb="preview"):
    """Play a sound as an alarm with these options would after its fade, while this connection stays open."""

    options: Json | None = None
    seconds: int = 10


class Listen(Request["replies.Finding"], verb="listen"):
    """Play a signal where the next alarm plays, and find out by the microphone whether it is heard."""


class Early(Request["replies.Ring"], verb="early"):
    """Begin the game of this alarm's next occurrence now, in silence. With none, the soonest is meant."""

    alarm: int | str | None = None


class Summon(Request[None], verb="summon"):
    """Bring up the game's window."""


class Leave(Request[None], verb="leave"):
    """The player has turned away from the window, or has closed it."""

    closed: bool = False


class Alive(Request[None], verb="alive"):
    """The window with this process id is still drawing."""

    pid: int


class AboutGame(Request[Reply]):
    ticket: str  # This names the game that is owed, so that a late message about another is refused.


class Played(AboutGame[None], verb="played"):
    """The player has made a real attempt. It `is_progress` if it has brought the win nearer."""

    front: str | None = None
    is_progress: bool = False


class Won(AboutGame[None], verb="won"):
    """The player has won the game, or has dismissed a ring that has none."""

    game: str | None = None  # This is the game that was played, if another stood in for the one owed.


class SwitchGame(AboutGame[None], verb="switch"):
    """Swap the game for another."""

    among: list[str] | None = None


class TryCode(AboutGame["replies.Tried"], verb="try_code"):
    """Give the code that the errand asks for. A right one moves the ring on, and a wrong one costs time."""

    code: str


class Walk(AboutGame[None], verb="walk"):
    """Have the ring's one quiet spell for the walk to the card."""


class NoCard(AboutGame[None], verb="no_card"):
    """The card is not here, so play harder games in place of the errand."""


class AddDeck(Request["replies.AddedDeck"], verb="add_deck"):
    """Read a file of cards for the quiz, by its full path. The deck is a copy, so the file may then go."""

    path: str
    name: str | None = None
    separator: str | None = None
    replace: bool = False


class RemoveDeck(Request["replies.RemovedDeck"], verb="remove_deck"):
    """Remove a deck. An alarm that is left with none rings with Math."""

    name: str


class NewCard(Request["replies.NewCard"], verb="new_card"):
    """Make a card for the errand. Its codes are in this reply, and are never given again.

    A dry run stores nothing. Once its codes are safe on paper or in a file, send them back as `codes`.
    """

    name: str
    size: str = "full"  # This is full or small.
    replace: bool = False
    dry_run: bool = False
    codes: Json | None = None


class RemoveCard(Request["replies.RemovedCard"], verb="remove_card"):
    name: str


class MarkDay(Request["replies.Marked"], verb="mark_day"):
    """Mark a date, a range of dates, a name or a source as "off" or "working". "none" takes its mark back."""

    day: str
    state: str


class Snooze(Request["replies.Snoozed"], verb="snooze"):
    """Snooze the ring, if any snoozes are left."""


class Hush(Request["replies.Status"], verb="hush"):
    """Have the ring's one minute of silence."""


class Confirm(Request[None], verb="confirm"):
    """Answer the awake check. A window sends the number that was typed, and a script needs none."""

    code: str | None = None


class Stop(Request["replies.Status"], verb="stop"):
    """End the ring with its emergency phrase."""

    phrase: str


class Save(Request[None], verb="save"):
    game: str
    saved: dict[str, int]
