"""How the models watch the daemon, and how they talk to it without holding up a frame."""

import contextlib
import queue
import threading
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from smartalarmd import client
from smartalarmd.protocol import Refused
from smartalarmd.protocol.replies import Event
from smartalarmd.protocol.requests import Watch
from smartalarmd.protocol.wire import Request

T = TypeVar("T")
Callback = Callable[[T], None] | None

_CLOSE_SECONDS = 3


def events_of(connection: client.Connection, front: str | None = None) -> Iterator[Event]:
    """Yield the daemon's state now and after every change. It raises DaemonDown when the daemon goes."""
    connection.ask(Watch(front=front))
    while True:
        # The replies to requests that nobody waits for come this way too, and are passed over.
        if "event" in (message := connection.next_event()):
            yield message


class Background:
    """Waits for the daemon on other threads.

    Every callback runs inside `deliver`, on the thread that draws, so a model needs no locks.
    `wake` is called from another thread whenever there is something to deliver.
    """

    def __init__(self, ask: Callable[[Request[Any]], Any] = client.ask) -> None:
        self.wake: Callable[[], None] = lambda: None
        self._ask = ask
        self._outbox: queue.SimpleQueue[tuple[Callable[[], Any], Any, Any] | None] = queue.SimpleQueue()
        self._inbox: queue.SimpleQueue[tuple[Callable[[Any], None], Any]] = queue.SimpleQueue()
        self._sender = threading.Thread(target=self._send_all, daemon=True)
        self._sender.start()

    def send(self, request: Request[T], done: Callback[T] = None, refused: Callback[Refused] = None) -> None:
        """Send a request after all earlier ones. Later, `done` gets its reply or `refused` its error."""
        self.in_turn(lambda: self._ask(request), done, refused)

    def in_turn(self, job: Callable[[], T], done: Callback[T], refused: Callback[Refused]) -> None:
        """Do a job after all earlier ones, as a request is sent."""
        self._outbox.put((job, done, refused))

    def read(self, updates: Iterator[T], take: Callable[[T | None], None]) -> None:
        """Give `take` each of the updates, and then None once the daemon has gone."""

        def read_all() -> None:
            with contextlib.suppress(Refused):
                for update in updates:
                    self._post(take, update)
            self._post(take, None)

        threading.Thread(target=read_all, daemon=True).start()

    def work(self, job: Callable[[], T], done: Callback[T], refused: Callback[Refused]) -> None:
        """Do a slow job on a thread of its own, so that it holds up neither requests nor `close`."""
        threading.Thread(target=self._do, args=(job, done, refused), daemon=True).start()

    def deliver(self) -> None:
        while not self._inbox.empty():
            callback, value = self._inbox.get()
            callback(value)

    def close(self) -> None:
        """Wait a short time for the last requests to go out, since the program may be about to end."""
        self._outbox.put(None)
        self._sender.join(_CLOSE_SECONDS)

    def _send_all(self) -> None:
        for job, done, refused in iter(self._outbox.get, None):
            self._do(job, done, refused)

    def _do(self, job: Callable[[], T], done: Callback[T], refused: Callback[Refused]) -> None:
        try:
            self._post(done, job())
        except Refused as refusal:
            self._post(refused, refusal)

    def _post(self, callback: Callback[T], value: T) -> None:
        if callback:
            self._inbox.put((callback, value))
            self.wake()
