"""Any music is heard, and the tone is heard when the music is not."""

import statistics

import pytest

from tests.harness import wait_for
from tests.harness.audio import share_at, write_sine
from tests.harness.music import Radio, record

FULL = ("--fade", "0", "--volume", "100", "--escalate", "off")


def wait_for_the_tone(ears):
    """The tone's notes are all below 1400 Hz, and the tests' music is a steady 1500 Hz."""
    wait_for(lambda: share_at(1500, ears.hear(0.8)) < 0.05, "the tone")


def test_a_long_silence_in_an_m4a_brings_in_the_tone(user, audio):
    song = record(user.home / "song.m4a", "sine=1500:d=4:r=8000,apad=pad_dur=90")
    user.add("+2s", "--sound", song, *FULL)
    audio.ears.wait_for_pitch(1500)
    wait_for_the_tone(audio.ears)


def test_a_folder_plays_on_past_what_is_broken_and_quiet_tracks_are_as_loud(user, audio):
    record(user.home / "album/1.aac", "sine=1500:d=2,volume=-30dB")
    user.write("album/2.mp3", "broken")
    user.write("album/cover.jpg", "a cover")
    write_sine(user.home / "album/3.wav", 2000, amplitude=32000, seconds=2)
    user.add("+1s", "--sound", "album", *FULL)
    levels = {}

    def has_heard_both():
        blocks = audio.ears.hear(0.6)
        for hertz in (1500, 2000):
            if share_at(hertz, blocks) > 0.9:
                # A peak would not do: 2000 Hz has four samples a wave, which may all miss its top.
                levels[hertz] = statistics.median(statistics.pstdev(block.samples) for block in blocks)
        return len(levels) == 2

    wait_for(has_heard_both, "both tracks")
    assert levels[1500] == pytest.approx(levels[2000], rel=0.35)


def test_a_playlist_opens_with_another_track_a_week_later(user, audio, clock):
    for hertz in (1500, 2000):
        record(user.home / f"music/{hertz}.flac", f"sine={hertz}:d=120:r=8000")
    user.write("wake.m3u8", "\ufeff#EXTM3U\r\nmusic\\1500.flac\r\ngone.mp3\r\nmusic\\2000.flac\r\n")
    due = user.add("7:00", "--repeat", "tue", "--sound", "wake.m3u8", "--retries", "0", *FULL)
    heard = []
    for week in range(2):
        clock.skip_to(due + week * 7 * 24 * 3600 - 3)
        heard.append(wait_for(lambda: [hertz for hertz in (1500, 2000) if audio.ears.share_at(hertz) > 0.6]))
        user.stop_ring()
        audio.ears.wait_for_silence()
    assert sorted(heard) == [[1500], [2000]]


@pytest.mark.usefixtures("afternoon")
def test_the_tone_stands_in_for_a_radio_that_is_late_or_stalls(user, audio):
    bare = ("-write_xing", "0", "-id3v2_version", "0")
    with Radio(record(user.home / "live.mp3", "sine=1500:d=0.3", *bare).read_bytes()) as radio:
        user.alarm("add", "7:00", "--sound", f"{radio.address}/gone", expect=2, saying="not found")
        user.add("+4s", "--sound", f"{radio.address}/moved", *FULL)
        radio.on_air.clear()
        wait_for_the_tone(audio.ears)
        radio.on_air.set()
        audio.ears.wait_for_pitch(1500)
        radio.on_air.clear()
        wait_for_the_tone(audio.ears)
