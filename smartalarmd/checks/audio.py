"""Whether the alarm will be heard."""

import asyncio
import contextlib
import json

from smartalarmd import platform
from smartalarmd.checks.finding import Facts, Finding, bad, good
from smartalarmd.desktop.routing import HEADPHONE_LIMIT, first_choice, is_capped
from smartalarmd.messages import Message, sentences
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
        name = output.description
        if wanted and not output.is_called(wanted):
            return bad(
                "sound",
                Message("checks.output_missing", wanted=wanted, name=name),
                Message("checks.plug_it_in"),
            )
        if platform.audio().runs_without_login() and (fix := platform.audio().access_fix()):
            return bad("sound", Message("checks.only_logged_in", name=name), fix)
        return good("sound", Message("checks.plays_on", name=name))
    probe = process.worker("player", "--probe", "")
    if output is None and await process.succeeds(probe, environment, seconds=4):
        return good("sound", Message("checks.plays_on_default"))
    if is_slow:
        detail = Message("checks.device_is_slow")
        return bad("sound", detail, Message("checks.try_again"), "silent")
    if fix := platform.audio().access_fix():
        detail = Message("checks.device_is_barred")
        return bad("sound", detail, fix, "silent")
    fix = Message("checks.connect_speaker") if mixer else platform.audio().no_device_fix
    return bad("sound", Message("checks.no_device"), fix, "silent")


async def sound_file(facts: Facts) -> Finding | None:
    if (path := facts.options.sound) in tones.NAMES:
        return None
    if problem := await file_problem(path):
        fix = Message("checks.check_radio") if is_address(path) else Message("checks.put_sound_back")
        return bad(
            "sound file", Message("checks.sound_fails", sound=shown(path), problem=problem), fix, "note"
        )
    return await sound_folder(facts) or good("sound file", Message("checks.sound_plays", sound=shown(path)))


async def playlist(facts: Facts) -> Finding | None:
    if is_address(path := facts.options.sound) or not path.lower().endswith(PLAYLIST_ENDINGS):
        return None
    with contextlib.suppress(Refused):  # The check of the sound file names the cause.
        found, listed = await jobs.run("smartalarmd.workers.sources.jobs:count_tracks", 5, playlist=path)
        if 0 < 2 * found < listed:
            detail = Message("checks.tracks_missing", found=found, listed=listed, path=path)
            return bad("playlist", detail, Message("checks.put_tracks_back"), "note")
    return None


async def sound_folder(facts: Facts) -> Finding | None:
    """A daemon that a command started reads with the terminal's rights, which the service will not have."""
    path = facts.options.sound
    if facts.is_supervised or path in tones.NAMES or not (folder := await _private_folder(path)):
        return None
    detail = Message("checks.sound_is_private", path=path, folder=folder)
    return bad("sound file", detail, Message("checks.move_sound"), "note")


async def file_problem(path: str) -> Message | None:
    try:
        found = await jobs.run("smartalarmd.workers.sources.jobs:problem", 23, sound=path)
        problem: Message | None = found
        is_kept_out = problem == Message("sound.not_permitted")
    except Refused as refusal:  # macOS holds a worker up while it asks the user about a folder.
        problem, is_kept_out = Message("sound.unreadable", cause=refusal.cause), True
    if is_kept_out and (folder := await _private_folder(path)):
        return Message("sound.kept_out", folder=folder)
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
        return bad("volume", Message("checks.volume_is_fixed"), audio.no_mixer_fix)
    if is_capped(output, facts.config):
        spread = await _spread(facts, mixer, outputs, output)
        fix = Message(
            "checks.unplug_or_uncap",
            setting=json.dumps(output.description, ensure_ascii=False),
            output=output.description,
        )
        finding = bad("volume", Message("checks.headphones", limit=HEADPHONE_LIMIT, spread=spread), fix)
        return {**finding, "code": "headphones"}
    said = [Message("checks.volume_is_set", percent=percent)]
    if output.is_headphones:
        said.append(Message("checks.cap_is_lifted", limit=HEADPHONE_LIMIT))
    if mixer.has_streams:
        return good("volume", sentences([*said, Message("checks.others_stay_quiet")]))
    said.append(Message("checks.others_get_louder"))
    if audio.no_streams_fix:
        said.append(Message("checks.stays_elsewhere"))
        return {**bad("volume", sentences(said), audio.no_streams_fix), "code": "no_streams"}
    return good("volume", sentences(said))


async def _spread(facts: Facts, mixer: Mixer, outputs: list[Output], headphones: Output) -> Message:
    """Where else a ring that begins on headphones is heard."""
    if facts.options.escalate is None:
        return Message("checks.only_there")
    with contextlib.suppress(*MIXER_ERRORS):
        if await mixer.way_to_speakers(headphones):
            return Message("checks.speakers_later")
    return Message("checks.others_later") if len(outputs) > 1 else Message("checks.only_there")
