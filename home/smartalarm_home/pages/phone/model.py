"""The phone as a backup: how things stand, and the changes to it."""

import time
from collections.abc import Callable
from typing import Any

from smartalarm_home.models.home import HomeModel
from smartalarmd import client
from smartalarmd.messages.language import tr
from smartalarmd.protocol import Refused, queries, replies, requests, wire
from smartalarmd.protocol.findings import Severity

MAY_STILL_RING = tr("A message could not be cancelled, so the phone may still ring.")
# The daemon's events do not say when a message has reached the server, so the page asks again.
FRESH_SECONDS = 2
_STATUS = queries.Phone(with_address=True)


class PhoneModel:
    """`state` is None until the daemon has answered. What happens is said in the home model's news.

    A server can take many seconds to answer, so each request has a thread of its own, one at a time.
    """

    def __init__(self, home: HomeModel) -> None:
        self.state: replies.Phone | None = None
        self.is_busy = False
        self._home = home
        self._problem = ""
        self._changes = 0
        self._ask_at: float | None = 0  # This is None while an answer is awaited.

    @property
    def address(self) -> str:
        """The topic's address, which is empty when no phone is set up."""
        return (self.state["address"] if self.state and self.state["enabled"] else "") or ""

    @property
    def needs_login(self) -> bool:
        return bool(self.state and self.state["has_token"])

    @property
    def answer(self) -> tuple[Severity | None, str]:
        """Whether the next ring is covered, in words."""
        if not (state := self.state):
            return None, self._problem or tr("Checking…")
        detail = state["detail"].for_window()
        if state["uncancelled"]:
            return "risk", f"{MAY_STILL_RING} {detail}"
        if state["covered"]:
            return "fine", detail
        return "risk" if state["cover"] == "failed" else "note", detail

    def update(self) -> None:
        """Call this before each refresh."""
        changes = self._changes

        def take(state: replies.Phone | None) -> None:
            self._ask_at = time.monotonic() + FRESH_SECONDS
            if changes == self._changes:  # Otherwise this answer may be from before the change.
                self.state, self._problem = state, tr("Smart Alarm does not answer in the background.")

        if not self.is_busy and self._ask_at is not None and time.monotonic() >= self._ask_at:
            self._ask_at = None
            self._home.background.work(lambda: client.ask_if_running(_STATUS), take, lambda _: take(None))

    def use_public_server(self, then: Callable[[], None]) -> None:
        """This makes a topic on ntfy.sh, so call it only when the user has agreed."""
        self._set_up(requests.SetUpPhone(), then)

    def use_topic(self, address: str, token: str, then: Callable[[], None]) -> None:
        if not address.strip():  # To the daemon, no address would mean the public server.
            self._home.say(tr("Paste or type the topic's address first."), is_bad=True)
        else:
            self._set_up(requests.SetUpPhone(url=address.strip(), access_token=token.strip() or None), then)

    def send_test(self) -> None:
        news = tr("The server has taken the test. If the phone stays silent, follow the steps for it.")
        self._change(requests.TestPhone(), tr("Sending a test…"), lambda _: self._home.say(news))

    def turn_off(self) -> None:
        def done(reply: replies.Phone) -> None:
            is_left = bool(reply["uncancelled"])
            self._home.say(f"{tr('It is off.')} {MAY_STILL_RING * is_left}".strip(), is_bad=is_left)

        self._change(requests.PhoneOff(), tr("Cancelling the phone's messages…"), done)

    def _set_up(self, request: requests.SetUpPhone, then: Callable[[], None]) -> None:
        def done(_: replies.Phone) -> None:
            then()
            self._home.say(tr("The server works. Now follow the steps for your phone, and send a test."))

        self._change(request, tr("Trying the server…"), done)

    def _change(self, request: wire.Request[Any], meanwhile: str, done: Callable[[Any], None]) -> None:
        def changed(answers: tuple[Any, replies.Phone]) -> None:
            (reply, self.state), self.is_busy = answers, False
            done(reply)

        def refused(refusal: Refused) -> None:
            self.is_busy = False
            self._home.say_refusal(refusal)

        if self.is_busy:
            self._home.say(tr("Still waiting for the server…"))
            return
        self.is_busy, self._changes = True, self._changes + 1
        self._home.say(meanwhile)
        self._home.background.work(lambda: (client.ask(request), client.ask(_STATUS)), changed, refused)
