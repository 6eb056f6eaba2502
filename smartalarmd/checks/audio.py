"""Whether the alarm will be heard."""

import asyncio
import contextlib
import json

from smartalarmd import platform
from smartalarmd.checks.finding import Facts, Finding, bad, good
from smartalarmd.desktop.routing import HEADPHONE_LIMIT, first_choice, is_capped
from smartalarmd.platform import jobs, process
from smartalarmd.platform.interface.audio import MIXER_ERRORS, Mixer, Output
from smartalarmd.protocol import Refused
from smartalarmd.sound import tones
from smartalarmd.sound.address import PLAYLIST_ENDINGS, is_address, shown

# A check waits longer than a ring does, so that a slow machine is not called a silent one.
_MIXER_SECONDS = 5


async def sound(facts: Facts) -> Finding:
    environment, wanted = facts.session.for_sound(), facts.options.output
    is_slow = False
    try:
        mixer, outputs = await platform.audio().ask_mixers(environment, _MIXER_SECONDS)
    except process.TimedOut:
        mixer, outputs, is_slow = None, [], True
    if (output := first_choice(outputs, wanted)) and not output.is_dummy:
        if wanted and not output.is_called(wanted):
            return bad("sound", f"{wanted} is not there, so it plays on {output.description}.", "Plug it in.")
        if platform.audio().runs_without_login() and (fix := platform.audio().access_fix()):
            return bad("sound", f"It plays on {output.description}, but only while you are logged in.", fix)
        return good("sound", f"It plays on {output.description}.")
    probe = process.worker("player", "--probe", "")
    if output is None and await process.succeeds(probe, environment, seconds=4):
        return good("sound", "It plays on the default output.")
    if is_slow:
        detail = "There is no sound device that answers in time, so an alarm would be silent now."
        return bad("sound", detail, "Try again. If it stays so, restart the computer.", fatal=True)
    if fix := platform.audio().access_fix():
        detail = "There is no sound device that you may use now, so the alarm would be silent."
        return bad("sound", detail, fix, fatal=True)
    fix = "Connect a speaker." if mixer else platform.audio().no_device_fix
    return bad("sound", "There is no sound device, so the alarm would be silent.", fix, fatal=True)


async def sound_file(facts: Facts) -> Finding | None:
    if (path := facts.options.sound) in tones.NAMES:
        return None
    if problem := await file_problem(path):
        remedy = "Check the network and the address" if is_address(path) else "Put it back"
        fix = f"{remedy}, or choose another with `alarm edit ALARM --sound`."
        return bad("sound file", f"{shown(path)}: {problem}. A built-in tone plays instead.", fix)
    return await sound_folder(facts) or good("sound file", f"{shown(path)} plays.")


async def playlist(facts: Facts) -> Finding | None:
    if is_address(path := facts.options.sound) or not path.lower().endswith(PLAYLIST_ENDINGS):
        return None
    with contextlib.suppress(Refused):  # The check of the sound file names the cause.
        found, listed = await jobs.run("smartalarmd.workers.sources.jobs:count_tracks", 5, playlist=path)
        if 0 < 2 * found < listed:
            detail = f"Only {found} of the {listed} tracks of {path} are there."
            return bad("playlist", detail, "Put the others back, or save the playlist again on this machine.")
    return None


async def sound_folder(facts: Facts) -> Finding | None:
    """A daemon that a command started reads with the terminal's rights, which the service will not have."""
    path = facts.options.sound
    if facts.is_supervised or path in tones.NAMES or not (folder := await _private_folder(path)):
        return None
    detail = f"The service may not be allowed to read {path} in {folder}. A built-in tone would play instead."
    return bad("sound file", detail, "Move it to Music, and choose it with `alarm edit ALARM --sound`.")


async def file_problem(path: str) -> str | None:
    try:
        problem: str | None = await jobs.run("smartalarmd.workers.sources.jobs:problem", 23, sound=path)
    except Refused as refusal:
        problem = f"it could not be read ({refusal.cause})"
    if (
        problem
        and ("not permitted" in problem or "no answer" in problem)
        and (folder := await _private_folder(path))
    ):
        return f"the system keeps the daemon out of {folder}, so the file must be elsewhere, such as in Music"
    return problem


async def _private_folder(path: str) -> str | None:
    with contextlib.suppress(TimeoutError):
        return await asyncio.wait_for(process.off_loop(platform.service().private_folder, path), 1)
    return None


async def volume(facts: Facts) -> Finding:
    audio, percent = platform.audio(), facts.options.volume
    mixer, outputs = await audio.ask_mixers(facts.session.for_sound(), _MIXER_SECONDS)
    output = first_choice(outputs, facts.options.output)
    if mixer is None or output is None or not output.level.channels:
        detail = "The system's volume cannot be set, so a muted machine stays muted."
        return bad("volume", detail, audio.no_mixer_fix)
    if is_capped(output, facts.config):
        spread = await _spread(facts, mixer, outputs, output)
        setting = f"uncapped_outputs = {json.dumps([output.description], ensure_ascii=False)}"
        fix = f"Unplug them, or choose a speaker with --output. If they are speakers, set `{setting}`."
        finding = bad("volume", f"It plays on headphones, at {HEADPHONE_LIMIT}% at most, {spread}.", fix)
        return {**finding, "code": "headphones", "subject": output.description}
    detail = f"The output is unmuted and set to {percent}% for the ring."
    if output.is_headphones:
        detail += f" It looks like headphones, but uncapped_outputs lifts the {HEADPHONE_LIMIT}% cap."
    if mixer.has_streams:
        return good("volume", f"{detail} Other sound is kept as quiet as it was.")
    detail += " Other sound gets louder with it."
    if audio.no_streams_fix:
        detail += " An alarm that is moved elsewhere stays there."
        return {**bad("volume", detail, audio.no_streams_fix), "code": "no_streams"}
    return good("volume", detail)


async def _spread(facts: Facts, mixer: Mixer, outputs: list[Output], headphones: Output) -> str:
    """Where else a ring that begins on headphones is heard."""
    if facts.options.escalate is None:
        return "only there"
    with contextlib.suppress(*MIXER_ERRORS):
        if await mixer.way_to_speakers(headphones):
            return "and on the speakers only later"
    return "and on the other outputs only later" if len(outputs) > 1 else "only there"
