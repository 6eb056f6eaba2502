"""A plain tone, for when an alarm is due and the usual path has failed.

While all is well, the daemon keeps a folder with a shell script, a WAV and a plan of the coming sounds.
The script is run from three places: from here, when a sound is overdue; from `main.py`, when the daemon
cannot run; and from the service, when Python cannot. It leaves a mark, from which the history says why.
"""

import asyncio
import contextlib
import os
import queue
import re
import shlex
import subprocess
import threading
import time
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from smartalarmd import platform
from smartalarmd.core.ring.desired import sounds_from
from smartalarmd.core.ring.state import Phase
from smartalarmd.desktop import Desktop
from smartalarmd.faults import contained
from smartalarmd.messages import Message, marked
from smartalarmd.messages.language import _
from smartalarmd.platform import process
from smartalarmd.platform.interface.service import DAEMON_COMMAND
from smartalarmd.runtime.engine import Engine, Update
from smartalarmd.sound import tones
from smartalarmd.storage import paths

TONE_SECONDS = 180
# The usual path has this long to begin, or to recover, since it may have to try several players.
OVERDUE_SECONDS = 5
_MOST_PLANNED = 20
_LONGEST_PASS_SECONDS = 10


class Planned(NamedTuple):
    """A sound that should begin at `start`, and is still worth beginning until `end`."""

    start: int
    end: int
    alarm: int
    key: str


class LastResort:
    """It waits on a thread of its own and remembers the plan, so it works when the event loop has stopped."""

    def __init__(self, engine: Engine, desktop: Desktop) -> None:
        self._engine, self._desktop = engine, desktop
        self._script = Path(paths.last_resort_script())
        # The text is read now, because the installation may be gone when the folder must be written again.
        self._folder, self._script_text = self._script.parent, _script_text()
        self._plan: list[Planned] = []
        self._written: list[Planned] | None = None
        self._loop = asyncio.get_running_loop()
        self._timer, self._setting_timer = platform.session().timer(), threading.Lock()
        self._is_sound_wanted = False
        self._has_sounded = (self._folder / "volume").exists()
        self._read_marks()
        threading.Thread(target=self._watch, daemon=True).start()

    def observe(self, update: Update) -> None:
        self._plan = self._coming_sounds()
        self.look()
        if self._plan != self._written or not self._script.exists():
            with contextlib.suppress(OSError):  # A disk that takes no writes is reported by the store.
                self._write_folder()
        self._is_sound_wanted = update.desired.sound is not None
        if self._has_sounded:
            self._tidy_up()

    def _tidy_up(self) -> None:
        self._read_marks()
        self._has_sounded = self._is_sound_wanted
        if not self._is_sound_wanted:
            process.in_background(self._restore_volume())

    def look(self) -> None:
        """Set the timer. It knows nothing of the wall clock, so this is called after that is set, too."""
        with self._setting_timer:
            start = min((one.start for one in self._plan if one.end > time.time()), default=None)
            silent_in = self._desktop.speakers.played_at - time.monotonic()
            self._timer.set(start and max(start - time.time(), silent_in) + OVERDUE_SECONDS)

    def close(self) -> None:
        self._plan = []

    async def _restore_volume(self) -> None:
        """The usual sound may have taken over meanwhile, and then its level is put back first."""
        await self._desktop.volume.idle()
        command = [process.SHELL, str(self._script), "restore"]
        await process.succeeds(command, self._desktop.session.for_sound(), _LONGEST_PASS_SECONDS)

    def _is_overdue(self) -> bool:
        is_silent = time.monotonic() - self._desktop.speakers.played_at >= OVERDUE_SECONDS
        return is_silent and any(one.start + OVERDUE_SECONDS <= time.time() < one.end for one in self._plan)

    def _watch(self) -> None:
        while True:
            self._timer.wait()
            began = time.monotonic()
            with contained("The last resort"):
                if self._is_overdue():
                    self._sound_once()
            time.sleep(max(0, min(1, began + 1 - time.monotonic())))
            self.look()

    def _sound_once(self) -> None:
        answers: queue.SimpleQueue[list[str]] = queue.SimpleQueue()
        self._loop.call_soon_threadsafe(lambda: answers.put(self._diagnose()))
        # The usual path gets a moment first, as it does after a resume or a late start.
        time.sleep(0.1 if any(self._mark(one).exists() for one in self._plan) else OVERDUE_SECONDS / 2)
        if self._is_overdue():
            arguments = [_("the daemon hung")] if answers.empty() else answers.get()
            # While the daemon holds the volume, it is the one to put it back.
            variables = {"KEEP_VOLUME": "yes" * self._desktop.volume.holds_levels}
            self._has_sounded = True
            with contextlib.suppress(subprocess.TimeoutExpired):
                subprocess.run(
                    [process.SHELL, self._script, *arguments],
                    stdin=subprocess.DEVNULL,
                    env=self._desktop.session.for_sound() | variables,
                    timeout=_LONGEST_PASS_SECONDS,
                )
            self._loop.call_soon_threadsafe(self._after_a_pass)

    def _after_a_pass(self) -> None:
        """The ring may have ended while the tone played."""
        self._has_sounded = True
        if not self._is_overdue():
            self._tidy_up()

    def _diagnose(self) -> list[str]:
        """The script's arguments, of which the first says why it sounds."""
        try:
            self._read_marks()
            self._engine.reconcile()  # It may only be the scheduler that has failed.
        except Exception as error:
            return [f"the daemon failed ({error!r})"]
        is_slow = self._desktop.speakers.is_starting
        return [_("the usual sound was slow to start") if is_slow else _("the usual sound failed"), "beside"]

    def _mark(self, planned: Planned) -> Path:
        return self._folder / f"sounded-{planned.start}"

    def _coming_sounds(self) -> list[Planned]:
        ring, late = self._engine.ring, max(int(self._engine.config().late_limit), TONE_SECONDS)
        sounds = [(one.due, alarm, one.key) for alarm, one in self._engine.agenda.soonest(_MOST_PLANNED)]
        if ring and ring.is_real and ring.owes_game:
            start = sounds_from(ring, self._engine.activity) if ring.phase is Phase.RINGING else ring.deadline
            sounds.append((start, ring.members[0].alarm or 0, ring.members[0].key))
        return [Planned(int(start), int(start) + late, alarm, key) for start, alarm, key in sounds]

    def _write_folder(self) -> None:
        if self._written is None or not self._script.exists():
            self._folder.mkdir(exist_ok=True)
            for name in ("waiting", "told"):  # This ends a script that is standing in.
                (self._folder / name).unlink(missing_ok=True)
            self._write("tone.wav", tones.wav(tones.HARSH))
            self._write(self._script.name, os.fsencode(self._script_text))
        self._write("plan", "".join(" ".join(map(str, one)) + "\n" for one in self._plan).encode())
        self._written = self._plan
        for mark in self._folder.glob("s*ed-*"):  # These say "sounded" or "stopped".
            if mark.stat().st_mtime < time.time() - 2 * 86400:
                mark.unlink()

    def _write(self, name: str, content: bytes) -> None:
        """The file is replaced whole, because the script may be reading it."""
        draft = self._folder / f"{name}.new"
        draft.write_bytes(content)
        draft.replace(self._folder / name)

    def _read_marks(self) -> None:
        """Tell the engine why the tone has sounded."""
        with contained("Reading the last resort's marks"):
            for mark in self._folder.glob("sounded-*"):
                if text := mark.read_text(errors="replace").strip():
                    alarm, key, why = text.split(" ", 3)[1:]
                    self._engine.remark_on(int(alarm), key, Message("ring.plain_tone", why=marked(why)))


def _script_text() -> str:
    blanks = {
        "@SECONDS@": str(TONE_SECONDS),
        "@PLATFORM@": platform.last_resort_functions(),
        "@PLAY@": " || ".join(f"play_once {shlex.join(one.command)}" for one in platform.audio().players),
        "@DAEMON@": shlex.join(DAEMON_COMMAND),
        "@SERVICE@": shlex.quote(platform.service().file),
    }
    text = (files(__package__) / "last_resort.sh").read_text()
    return re.sub("|".join(blanks), lambda blank: blanks[blank[0]], text)
