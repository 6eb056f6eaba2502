"""The sound on one output, which falls back along a chain of players."""

import contextlib
import importlib.util
import logging
import os
import signal
import tempfile
import time
from typing import NamedTuple

from smartalarmd import platform
from smartalarmd.desktop.adapter import Adapter
from smartalarmd.desktop.child import Child
from smartalarmd.desktop.session import Session
from smartalarmd.platform import process
from smartalarmd.platform.interface.audio import Player
from smartalarmd.platform.process import in_background
from smartalarmd.protocol import Json
from smartalarmd.sound import tones
from smartalarmd.sound.loudness import Cue

log = logging.getLogger(__name__)

_LIBPULSE = "libpulse"  # This is no Python package, so only the child can tell whether it is installed.
_PACKAGES = ("pygame", "simpleaudio")
_START_SECONDS = 4
# Each later player is heavier, so one that is still at work on a slow machine is given this much longer.
# The last resort sounds meanwhile.
_SLOW_MACHINE_SECONDS = 120
_SILENT_SECONDS = 1.2
_CHECK_SECONDS = 0.25
_LONGEST_BACK_OFF = 0.8
# Trying every player keeps a core busy for a second. So while none works, the whole chain is tried only
# this often, and between times only libpulse, which is cheap and finds a sound server that has come back.
_WHOLE_CHAIN_SECONDS = 6
# A player that fails after this many seconds did work. The likely cause is that the sound server has gone.
_STAYED_UP = 1


class RoutedCue(NamedTuple):
    """What to play, and the output to play it on. A sink of None is the default output."""

    cue: Cue
    sink: str | None


class Playback(Adapter[RoutedCue]):
    """Keeps one output sounding. When a player fails, the next one in the chain takes over.

    `played_at` is when a player was last seen at work, by the monotonic clock.
    `pid` is the process that plays now, by which the mixer finds its stream, or None.
    """

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.played_at = float("-inf")
        self.pid: int | None = None
        self._complaints: set[str] = set()
        # The sound server may come up between two links of the chain. So the first time that a lesser
        # player works, it plays only briefly, and the chain is tried once more from the top.
        self._has_fallen_back = False

    @property
    def is_starting(self) -> bool:
        """Whether its first player is still on the way, and nothing has gone wrong."""
        return self.wanted is not None and not self._complaints and not self.last_failure

    def restart(self) -> None:
        """End the player, so that a new one opens the output afresh."""
        if self.pid:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)

    async def converge(self) -> None:
        self._complaints.clear()
        self._has_fallen_back = False
        failures, whole_chain_at = 0, 0.0
        while self.wanted:
            is_whole = time.monotonic() >= whole_chain_at
            if await self._play_with_best(is_whole):
                failures, whole_chain_at = 0, 0.0
            else:
                failures += 1
                if is_whole:
                    whole_chain_at = time.monotonic() + _WHOLE_CHAIN_SECONDS
                self._has_fallen_back = False
                await self.pause(min(0.1 * failures, _LONGEST_BACK_OFF))

    async def _play_with_best(self, is_whole: bool) -> bool:
        """Go down the chain until a player plays, and return when it no longer does."""
        libraries = [name for name in _PACKAGES if importlib.util.find_spec(name)]
        chain: list[str | Player] = [_LIBPULSE, *libraries, *platform.audio().players]
        for player in chain if is_whole else chain[:1]:
            if not self.wanted:
                return True
            try:
                if isinstance(player, str):
                    has_played = await self._play_with_library(player, self.wanted.sink)
                else:
                    has_played = await self._play_with_command(player)
                if has_played:
                    return True
            except process.Failed as failure:
                self._complain(str(failure))
            finally:
                self.pid = None
        return False

    def _complain(self, complaint: str) -> None:
        if complaint not in self._complaints:
            self._complaints.add(complaint)
            log.warning("Sound: %s", complaint)

    async def _play_with_library(self, library: str, sink: str | None) -> bool:
        playing_since, is_lesser = float("inf"), False

        def on_message(child: Child, message: Json) -> None:
            nonlocal playing_since, is_lesser
            child.expect_message_within(message.get("patience", _SILENT_SECONDS))
            if "problem" in message:
                self._complain(message["problem"])
            elif "patience" not in message:
                self.played_at = time.monotonic()
                playing_since = min(playing_since, self.played_at)
                is_lesser = message.get("is_lesser", False)

        command, environment = process.worker("player", library, sink or ""), self._session.for_output(sink)
        # The child's errors are dropped, because ALSA would fill the log at every try.
        child = await Child.start(command, environment, self.poke, on_message, _START_SECONDS, is_quiet=True)
        self.pid, child.busy_seconds = child.pid, _SLOW_MACHINE_SECONDS
        try:
            while self.wanted and child.status is None:
                if child.is_hung(_CHECK_SECONDS):
                    self._complain(f"{library} stopped answering")
                    break
                child.tell(self.wanted.cue._asdict() | {"sink": self.wanted.sink})
                if (new_sink := self.wanted.sink) != sink:
                    # Only libpulse's player can change its output by itself.
                    if library != _LIBPULSE and not await self._is_same_output(sink, new_sink):
                        break
                    sink = new_sink
                    continue
                has_sounded = time.time() - self.wanted.cue.start > _STAYED_UP
                if has_sounded and time.monotonic() - playing_since > _STAYED_UP:
                    is_on_trial, self._has_fallen_back = is_lesser and not self._has_fallen_back, is_lesser
                    if is_on_trial:
                        break
                await self.pause(_CHECK_SECONDS)
        finally:
            child.kill()
        is_still_wanted = self.wanted is not None and self.wanted.sink == sink
        return not is_still_wanted or time.monotonic() - playing_since > _STAYED_UP

    async def _is_same_output(self, one: str | None, other: str | None) -> bool:
        _, outputs = await platform.audio().find_mixer(self._session.for_sound())
        return any(
            all(output.is_called(sink) if sink else output.is_default for sink in (one, other))
            for output in outputs
        )

    async def _play_with_command(self, player: Player) -> bool:
        """The last resort needs nothing from Python's environment, which may be half upgraded."""
        has_played = False
        while routed := self.wanted:
            if (wait := routed.cue.start - time.time()) > 0:
                await self.pause(wait)
                continue
            one_pass = in_background(self._play_once(player, routed))
            one_pass.add_done_callback(lambda _: self.poke())
            while self.wanted == routed and not one_pass.done():
                await self.pause(1)
                if not one_pass.done():
                    self.played_at = time.monotonic()
            if not one_pass.done():
                one_pass.cancel()
            elif failure := one_pass.exception():
                if not has_played:
                    raise process.Failed(failure)
                break
            elif not self._has_fallen_back:
                self._has_fallen_back = True
                return True
            else:
                has_played = True
        return has_played

    async def _play_once(self, player: Player, routed: RoutedCue) -> None:
        name = routed.cue.source if routed.cue.source in tones.EVERY else tones.DEFAULT
        wav = tones.wav(name, routed.cue.gain(time.time()))
        seconds = len(wav) / 2 / tones.RATE + 1.5
        command = player.command
        with contextlib.ExitStack() as stack:
            if player.needs_file:
                file = stack.enter_context(tempfile.NamedTemporaryFile(suffix=".wav", buffering=0))
                file.write(wav)
                command, wav = (*command, file.name), b""
            await process.output(command, self._session.for_output(routed.sink), seconds, wav, self._note_pid)

    def _note_pid(self, pid: int) -> None:
        self.pid = pid
