"""What the player is given to play. Times are counted in samples, so a slow machine changes no result."""

import itertools
import math
import os
import subprocess
import sys
from array import array

import pytest

from smartalarmd.options import kinds
from smartalarmd.protocol import BadInput
from smartalarmd.sound import tones
from smartalarmd.workers.sources import RATE, Stream, check
from smartalarmd.workers.sources.tone import Tone
from tests.harness import CHECKOUT, wait_for
from tests.harness.audio import write_sine
from tests.harness.music import Radio, record

CASES = CHECKOUT / "tests/cases/sources"
TENTH = RATE // 10
TONE = Tone(tones.DEFAULT).read(10 * RATE)


class Listener:
    def __init__(self, source, track=0, waits=True):
        self.problems = []
        self.stream = Stream(str(source), track, self.problems.append)
        assert not waits or self.stream.wait_until_ready(20)

    def take(self, tenths):
        """Read no faster than a file is decoded, since that would count as a stall."""
        parts = []
        for _ in range(tenths):
            wait_for(lambda: self.stream._in_hand > 2 * TENTH or self.problems, "the decoder")
            parts.append(self.stream.read(TENTH))
        return parts

    def hear(self, tenths):
        return [name_of(part) for part in self.take(tenths)]

    def wait_for(self, name):
        wait_for(lambda: name_of(self.stream.read(TENTH)) == name, name)


@pytest.fixture
def listen():
    listeners = []
    yield lambda *given, **named: listeners.append(Listener(*given, **named)) or listeners[-1]
    for listener in listeners:
        listener.stream.close()


@pytest.fixture(scope="module")
def broadcast(tmp_path_factory):
    bare = ("-write_xing", "0", "-id3v2_version", "0")
    return record(tmp_path_factory.mktemp("radio") / "live.mp3", "sine=1500:d=1", *bare).read_bytes()


@pytest.fixture
def radio(broadcast):
    with Radio(broadcast) as station:
        yield station


def decibels(part):
    samples = array("h", part)
    return 20 * math.log10(math.hypot(*samples) / math.sqrt(len(samples)) / 32768 + 1e-9)


def name_of(part):
    """It is silence, the tone, or a pitch to the nearest 100 Hz."""
    if decibels(part) < -40:
        return "silence"
    if part in TONE:
        return "tone"
    return round(sum(a < 0 <= b for a, b in itertools.pairwise(array("h", part)[::2])) * 10, -2)


@pytest.mark.parametrize("name", [*tones.NAMES, tones.HARSH])
def test_a_tone_goes_round_whatever_sizes_are_read(listen, name):
    stream, sizes = listen(name).stream, (0, 1, 255, 4 * RATE, 7)
    parts = [stream.read(frames) for frames in sizes]
    assert [len(part) for part in parts] == [4 * frames for frames in sizes]
    assert b"".join(parts) == Tone(name).read(sum(sizes))
    assert decibels(parts[3]) > -13


def test_the_tone_plays_when_the_decoder_is_broken(tmp_path):
    (tmp_path / "av.py").write_text("raise OSError('a library is missing')")
    script = """if True:
        import sys
        from smartalarmd.workers.sources import Stream
        tone = Stream("sunrise", 0, print).read(9000)
        assert "smartalarmd.workers.sources.decoder" not in sys.modules
        stream = Stream(sys.argv[1], 0, print)
        assert stream.wait_until_ready(20) and stream.read(9000) == tone"""
    command = [sys.executable, "-c", script, write_sine(tmp_path / "a.wav")]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert "the decoder failed (a library is missing), so a built-in tone plays" in printed


@pytest.mark.parametrize("kind", ["wav", "mp3", "m4a", "aac", "ogg", "flac", "opus"])
def test_each_format_plays_in_a_loop_whatever_its_name(listen, tmp_path, kind):
    path = record(tmp_path / f"a.{kind}").rename(tmp_path / "100% é: a.sound")
    assert check(str(path)) is None
    heard = listen(path).hear(25)
    assert heard[0] != "silence" and heard.count(1500) >= 20 and "tone" not in heard


@pytest.mark.parametrize("hiss", [0, 0.01])
def test_three_seconds_of_silence_bring_in_the_tone_until_the_sound_is_back(listen, tmp_path, hiss):
    sound = f"aevalsrc='0.1*sin(2*PI*1500*t)*(lt(t,0.5)+gt(t,5))+{hiss}*(2*random(0)-1)':d=6"
    heard = listen(record(tmp_path / "a.wav", sound)).hear(60)
    assert heard[:5] == [1500] * 5
    assert heard[9:34] == ["silence"] * 25
    assert heard[36:49] == ["tone"] * 13
    assert heard[52:] == [1500] * 8


def test_a_click_now_and_then_does_not_keep_the_tone_away(listen, tmp_path):
    path = record(tmp_path / "a.wav", "aevalsrc='sin(2*PI*1500*t)*lt(mod(t,2),0.01)':d=8")
    assert listen(path).hear(80)[40:].count("tone") > 20


def test_an_opening_silence_is_left_out(listen, tmp_path):
    assert listen(record(tmp_path / "a.wav", "sine=1500:d=1,adelay=4s")).hear(2) == [1500, 1500]


@pytest.mark.parametrize("strength", [1, 0.1, 0.005])
@pytest.mark.parametrize("shape", ["1", "exp(-12*mod(t,0.5))"], ids=["steady", "struck"])
def test_any_recording_is_about_as_loud_as_the_tone_and_does_not_clip(listen, tmp_path, strength, shape):
    path = record(tmp_path / "a.wav", f"aevalsrc='{strength}*{shape}*sin(2*PI*700*t)':d=3")
    heard = b"".join(listen(path).take(20))
    assert decibels(heard) == pytest.approx(decibels(TONE), abs=6 if shape != "1" else 2)
    assert max(map(abs, array("h", heard))) < 32000


def test_a_loud_passage_after_a_quiet_one_does_not_blast(listen, tmp_path):
    path = record(tmp_path / "a.wav", "aevalsrc='if(lt(t,2),0.01,1)*sin(2*PI*700*t)':d=5")
    assert max(map(decibels, listen(path).take(45))) < decibels(TONE) + 4


@pytest.mark.parametrize(
    "sound",
    ["anullsrc=d=1", "anoisesrc=a=0.01:d=1", "anoisesrc=a=0.03:c=pink:d=1:seed=1", "aevalsrc=0.5:d=1"],
)
def test_a_recording_of_nothing_is_refused(tmp_path, sound):
    assert "silent" in str(check(str(record(tmp_path / "a.wav", sound))))


def test_what_cannot_be_used_is_refused_with_the_cause_and_rings_as_the_tone(listen, tmp_path):
    (tmp_path / "folder").mkdir()
    (tmp_path / "empty.mp3").touch()
    (tmp_path / "text.mp3").write_text("not music " * 500)
    (tmp_path / "list.m3u").write_text("gone.mp3\nlist.m3u")
    (tmp_path / "lost.m3u").write_text("gone.mp3")
    (tmp_path / "list.xspf").write_text("<playlist/>")
    record(tmp_path / "cover.png", "color=d=0.04")
    (tmp_path / "broken.wav").write_bytes(b"RIFF and then nonsense")
    os.mkfifo(tmp_path / "pipe.m3u")
    os.mkfifo(tmp_path / "pipe.wav")
    for name, cause in {
        "gone.mp3": "no such file",
        "folder": "no music",
        "empty.mp3": "it is empty",
        "text.mp3": "it is not a WAV",
        "cover.png": "it is not a WAV",
        "list.m3u": "list.m3u: it is not a WAV",
        "lost.m3u": "gone.mp3: no such file",
        "list.xspf": "Those that work are M3U, M3U8 and PLS",
        "broken.wav": "it is not a WAV",
        "pipe.m3u": "it is not a file",
        "pipe.wav": "it is not a file",
    }.items():
        assert cause in str(check(str(tmp_path / name)))
        listener = listen(tmp_path / name)
        assert listener.hear(2) == ["tone"] * 2 and cause in listener.problems[0]


def test_ten_hours_of_m4a_take_little_more_memory_than_a_minute(tmp_path):
    # Silence is so small that ten hours of it are quickly written. A high rate gives as many packets sooner.
    short = record(tmp_path / "short.m4a", "sine=1500:d=1:r=96000,apad=whole_dur=30", "-b:a", "16k")
    long = tmp_path / "long.m4a"
    subprocess.run(
        ["ffmpeg", "-v", "error", "-stream_loop", "199", "-i", short, "-c", "copy", long], check=True
    )
    script = """if True:
        import resource, sys
        from smartalarmd.workers.sources import check
        assert check(sys.argv[1]) is None
        before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        assert check(sys.argv[2]) is None
        print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / before)"""
    assert float(subprocess.check_output([sys.executable, "-c", script, short, long])) < 1.3


@pytest.fixture
def album(tmp_path):
    (tmp_path / "album/disc 2").mkdir(parents=True)
    for name, hertz in {"a.wav": 1000, "c é.WAV": 1500, "disc 2/d.wav": 2000}.items():
        write_sine(tmp_path / "album" / name, hertz)
    for name in ("b.mp3", "cover.jpg", "._a.wav"):
        (tmp_path / "album" / name).write_bytes(b"broken" * 99)
    (tmp_path / "album/disc 2/up").symlink_to("..")
    return tmp_path / "album"


def test_a_folder_starts_at_another_track_each_time_and_plays_on(listen, album):
    assert [listen(album, track).hear(1)[0] for track in range(4)] == [1000, 1500, 2000, 1000]
    assert listen(album, 1).hear(40)[5::10] == [1500, 2000, 1000, 1500]


@pytest.mark.parametrize("repeat", ["daily", "tue", "mon,wed", "weekdays", "4on4off", "tue/2"])
def test_each_occurrence_has_the_next_track(world, repeat):
    world.add("7:00", repeat=repeat, retries=0, **({"starting": "2027-01-05"} if "4" in repeat else {}))
    numbers = []
    for _ in range(6):
        world.wait(f"{int(world.engine.agenda.first_due()[0][1].due - world.clock.time)}s")
        numbers.append(world.desired.sound.track)
        world.wait("2h")
    assert numbers == list(range(numbers[0], numbers[0] + 6))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("#EXTM3U\n#EXTINF:1,A\nc é.WAV\n\ngone.mp3\ncover.jpg\ndisc 2/d.wav", "utf-8"),
        ("c é.WAV\r\n.\\disc 2\\d.wav\r\n", "utf-8-sig"),
        ("c é.WAV\r\n..\\album\\disc 2\\d.wav\r\n", "cp1252"),
        ("c é.WAV\r\ndisc 2\\d.wav\r\n", "utf-16"),
        ("#EXTM3U\r{album}/c é.WAV\r{album}/disc 2/d.wav\r", "utf-8"),
        ("c e\u0301.WAV\ndisc 2/d.wav", "utf-8"),
        ("file://{album}/c%20%C3%A9.WAV\nfile://localhost{album}/disc%202/d.wav", "utf-8"),
        ("c%20%C3%A9.WAV\ndisc%202/d.wav", "utf-8"),
        ("[playlist]\nFile1=c é.WAV\nTitle1=C\nFile2=disc 2/d.wav", "utf-8"),
    ],
)
def test_a_playlist_is_read_as_programs_save_it(listen, album, text, encoding):
    (album / "list.M3U").write_bytes(text.format(album=album).encode(encoding))
    assert [listen(album / "list.M3U", track).hear(1)[0] for track in range(3)] == [1500, 2000, 1500]


def test_a_tag_that_is_not_utf_8_costs_nothing(listen, tmp_path):
    song = record(tmp_path / "a.wav", "sine=1500:d=1", "-metadata", "title=Cafe")
    song.write_bytes(song.read_bytes().replace(b"Cafe", "Café".encode("cp1252")))
    assert listen(song).hear(3)[2] == 1500


def test_only_an_address_in_a_playlist_reaches_the_network(listen, radio, tmp_path):
    live = f"{radio.address}/live"
    (tmp_path / "a.mp3").write_text(
        f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{live}.mp3\n#EXT-X-ENDLIST"
    )
    (tmp_path / "b.mp3").write_text(f"ffconcat version 1.0\nfile '{live}'")
    (tmp_path / "c.m3u").write_text(f"a.mp3\nb.mp3\nasync:{live}\n{live.replace('http', 'tcp')}")
    assert all(check(str(tmp_path / name)) for name in ("a.mp3", "b.mp3", "c.m3u", ""))
    assert radio.asked == []
    (tmp_path / "c.m3u").write_text(live)
    assert listen(tmp_path / "c.m3u").hear(3)[2] == 1500


@pytest.mark.parametrize("page", ["/live", "/moved", "/list.m3u", "/list.pls", "/hls.m3u8", "/shoutcast"])
def test_a_radio_plays_however_its_address_leads_to_it(listen, radio, page):
    radio.pages = {
        "/list.m3u": b"#EXTM3U\r\n/gone\r\nlive\r\n",
        "/list.pls": f"[playlist]\nFile1={radio.address}/live\n".encode(),
        "/hls.m3u8": b"#EXTM3U\n#EXT-X-TARGETDURATION:3\n#EXTINF:3,\npart.mp3\n#EXT-X-ENDLIST\n",
        "/part.mp3": radio.music * 3,
    }
    assert listen(radio.address + page).hear(3)[2] == 1500


def test_an_ogg_radio_plays_on_through_a_change_of_rate(listen, radio):
    radio.pages = {"/station": (CASES / "vorbis-chain/station.ogg").read_bytes()}
    heard = listen(f"{radio.address}/station").hear(45)
    assert (set(heard[2:28]), set(heard[33:])) == ({1500}, {2500})


@pytest.mark.parametrize("name", ["playlist-accents/list.m3u8", "playlist-windows/list.m3u"])
def test_a_playlist_from_another_system_is_accepted(name):
    assert check(str(CASES / name)) is None


def test_a_radio_that_cannot_be_used_is_refused_with_the_cause(radio, tmp_path):
    local = write_sine(tmp_path / "a.wav").as_uri().encode()
    radio.pages = {"/home": b"<html>\nListen!\n</html>", "/local.m3u": local, "/self.m3u": b"self.m3u"}
    assert str(check(f"{radio.address}/gone")) == "its server answered 404 (not found)"
    for page in radio.pages:
        assert "neither sound nor a playlist" in str(check(radio.address + page))
    radio.pages["/list"] = b'<ASX version="3"><Entry/></ASX>'
    assert "Those that work are M3U" in str(check(f"{radio.address}/list"))
    with Radio(b"") as closed:
        pass
    assert str(check(closed.address)) == "connection refused"


def test_the_tone_stands_in_while_a_radio_is_late_has_stalled_or_has_ended(listen, radio):
    radio.on_air.clear()
    listener = listen(f"{radio.address}/live", waits=False)
    assert listener.stream.read(TENTH) == TONE[: 4 * TENTH]
    radio.on_air.set()
    listener.wait_for(1500)
    radio.on_air.clear()
    listener.wait_for("tone")
    radio.on_air.set()
    listener.wait_for(1500)
    radio.has_ended = True
    listener.wait_for("tone")
    wait_for(lambda: "it has ended" in "".join(listener.problems), "the cause")


def test_the_option_takes_an_address_but_not_half_of_one():
    assert kinds.SOUND.read(" https://radio.example/A b?c=1 ") == "https://radio.example/A%20b?c=1"
    for typed in ("http://", "rtsp://radio.example/a", "http://radio.example/a\r\nb"):
        with pytest.raises(BadInput, match="address"):
            kinds.SOUND.read(typed)
