import asyncio

from smartalarmd.desktop.playback import Playback, RoutedCue
from smartalarmd.sound.loudness import Cue


def test_a_sound_is_starting_before_its_player_has_been_launched():
    async def look():
        playback = Playback(session=None)
        before = playback.is_starting
        playback.want(RoutedCue(Cue(0, "chime", 0, 1, 0, 0), None))
        during = playback.is_starting, playback.pid
        playback.want(None)
        await playback.idle()
        return before, during

    assert asyncio.run(look()) == (False, (True, None))
