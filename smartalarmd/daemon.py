"""Wires the parts together and runs them until told to stop."""

import asyncio
import contextlib
import gc
import logging
import math
import signal
import sys

from smartalarmd import __version__, platform
from smartalarmd.core.ring.desired import Notification
from smartalarmd.core.ring.state import FALLBACK_GAME
from smartalarmd.faults import contained
from smartalarmd.features import all as all_features
from smartalarmd.messages import catalogue
from smartalarmd.messages.language import tr
from smartalarmd.options.kinds import ERRAND
from smartalarmd.platform import process
from smartalarmd.runtime import turns
from smartalarmd.runtime.clock import Clock
from smartalarmd.runtime.effects import Effects
from smartalarmd.runtime.engine import Engine, Update
from smartalarmd.runtime.feature import Host
from smartalarmd.runtime.health import Health
from smartalarmd.runtime.installation import Installation
from smartalarmd.runtime.last_resort import LastResort
from smartalarmd.runtime.scheduler import Scheduler
from smartalarmd.runtime.settings import Settings
from smartalarmd.server.context import Context
from smartalarmd.server.file_watch import FileWatch
from smartalarmd.server.listener import Server
from smartalarmd.storage import paths
from smartalarmd.storage.entry_points import declared_games
from smartalarmd.storage.lock import Lock
from smartalarmd.storage.store import Store

log = logging.getLogger(__name__)

_CHILDREN_GONE_SECONDS = 2


def run(lock: Lock) -> list[str] | None:
    """Return the command that should take this process's place, if the installation has changed."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("smartalarmd").setLevel(logging.INFO)
    logging.raiseExceptions = False  # On a full disk the log is lost, but alarms must still ring.
    catalogue.area("common")  # It is loaded now, because the installation may be gone when it is needed.
    with contextlib.closing(Store(paths.store_file(), lock.keep)) as store:
        return asyncio.run(_serve(store, lock))


async def _serve(store: Store, lock: Lock) -> list[str] | None:
    process.watch_children_without_threads()
    stopping = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # Closing the terminal must not stop an alarm.
    service = platform.service()

    def tick() -> None:
        last_resort.look()
        engine.reconcile()
        service.report("alive")
        process.in_background(settings.refresh())
        installation.look()

    settings = Settings()
    await asyncio.wait(
        [process.in_background(job()) for job in (settings.refresh, settings.learn_system_clock)], timeout=2
    )
    successor: list[str] | None = None

    def leave_to(command: list[str]) -> None:
        nonlocal successor
        successor = command
        stopping.set()

    engine = Engine(store, Clock(), settings.current, _installed_games)
    settings.on_change = engine.reconcile
    installation = Installation(engine, leave_to)
    scheduler = Scheduler(tick)
    effects = Effects(engine)
    store.on_repair = lambda text: effects.desktop.announce(
        Notification(tr("Smart Alarm: the store"), str(text))
    )
    host = Host(engine, effects.desktop, effects.run_hook, lambda alarm: health.threats_to(alarm))
    features = all_features.start(host)
    engine.complete_rings_with(*(one.complete_ring for one in features if one.complete_ring))
    is_supervised = service.attach()
    health: Health = Health(engine, effects.desktop, features, is_supervised)
    last_resort = LastResort(engine, effects.desktop)
    engine.subscribe(
        lambda update: scheduler.call_at(update.desired.look_again),
        effects.observe,
        last_resort.observe,
        health.observe,
        *(one.observe for one in features if one.observe),
        installation.observe,
        settings.observe,
        _collect_after_a_ring,
    )
    server = Server(lambda peer: Context(engine, effects.desktop, health, features, settings.refresh, peer))
    await server.listen()
    file_watch = FileWatch(lock, store, server, after_repair=engine.reconcile)
    engine.subscribe(lambda _: file_watch.look())
    scheduler.call_at(math.inf)
    engine.reconcile()
    service.report("ready")
    log.info("Smart Alarm %s is running", __version__)

    if is_supervised and not settings.current().problems:  # The service's file is beside the settings.
        process.in_background(_renew_service_file())
    turns.keep_collections_short()
    await stopping.wait()
    file_watch.close()
    server.close()
    engine.unsubscribe()
    scheduler.close()
    last_resort.close()
    await asyncio.gather(effects.desktop.close(), *(one.close() for one in features if one.close))
    # A child may outlive the loop, as a window does after a win. Freeing its handle then would log an error.
    sys.unraisablehook = lambda _: None
    return successor


async def _renew_service_file() -> None:
    """An earlier release's file lacks what the last resort needs."""
    with contained("Renewing the service's file"):
        await process.off_loop(platform.service().renew)


def _installed_games() -> list[str]:
    """The daemon knows the games only by name, and imports none of them."""
    return sorted({FALLBACK_GAME, *declared_games()} - {ERRAND})


def _collect_after_a_ring(update: Update) -> None:
    """Finished children leave reference cycles, and an idle process almost never collects by itself."""
    if update.result.ended:
        asyncio.get_running_loop().call_later(_CHILDREN_GONE_SECONDS, gc.collect)
