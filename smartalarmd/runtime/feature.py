"""How a feature is plugged into the daemon. Every part of it is optional."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from smartalarmd.checks import Check
from smartalarmd.core.alarms.change import Change
from smartalarmd.core.alarms.records import Alarm
from smartalarmd.core.ring.desired import Notification
from smartalarmd.core.ring.state import Ring
from smartalarmd.desktop import Desktop
from smartalarmd.desktop.session import Session
from smartalarmd.protocol.findings import Finding
from smartalarmd.runtime.engine import Engine, Update


@dataclass(frozen=True)
class Host:
    """What a feature is given when it starts."""

    engine: Engine
    desktop: Desktop
    # It runs the hook of that name about an occurrence, with these details.
    run_hook: Callable[..., None]
    # It gives the faults that may keep an alarm from being heard.
    threats: Callable[[Alarm], Awaitable[list[Finding]]]

    @property
    def session(self) -> Session:
        return self.desktop.session

    def announce(self, notification: Notification) -> None:
        self.desktop.announce(notification)


@dataclass(frozen=True)
class Feature:
    """What a feature offers. Its handlers register themselves, and find its `service` by its class."""

    service: object = None
    # It is called after each step of the engine.
    observe: Callable[[Update], None] | None = None
    # It is awaited before a request whose answer depends on when alarms ring.
    catch_up: Callable[[], Awaitable[None]] | None = None
    # `doctor` runs all of these. The quick ones also run whenever an alarm is set.
    checks: tuple[Check, ...] = ()
    quick_checks: tuple[Check, ...] = ()
    # These go into the status and into every event.
    flags: Callable[[], dict[str, bool]] = dict
    # These raise Refused: for the name of a game, and for an option or a setting with its new value.
    check_option: Callable[[str, object], None] | None = None
    check_game: Callable[[str], None] | None = None
    check_setting: Callable[[str, object], None] | None = None
    # It gives the ring with whatever that still lacks, and adds to the change what must be stored for that.
    complete_ring: Callable[[Ring, Change], Ring] | None = None
    # It is awaited when the daemon stops, and puts back what the feature has changed.
    close: Callable[[], Awaitable[None]] | None = None
