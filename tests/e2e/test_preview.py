import json

import pytest

from tests.harness import wait_for
from tests.harness.audio import write_sine


def test_a_preview_is_heard_at_the_alarms_volume_and_leaves_no_trace(user, audio):
    assert [(one["name"], one["default"]) for one in user.json("sounds")["outputs"]] == [("speakers", True)]
    before = audio.level()
    playing = user.start(
        "alarm", "sounds", "play", write_sine(user.home / "a.wav"), "--volume", "70", "--seconds", "99"
    )
    audio.ears.wait_for_pitch(1000)
    wait_for(lambda: audio.level() == (False, [70, 70]), "the level to be set")
    assert user.status()["state"] == "idle"
    playing.kill()
    audio.ears.wait_for_silence()
    wait_for(lambda: audio.level() == before, "the level to be put back")
    assert user.outcomes() == []
    user.alarm("sounds", "play", "nothing.mp3", expect=2, saying="no such file")


@pytest.mark.usefixtures("afternoon")
def test_import_and_list_say_when_a_sound_is_missing(user):
    user.add("7:00", "--sound", file := write_sine(user.home / "a.wav"))
    assert "missing" not in user.alarm("list").stdout
    export = user.write("alarms.json", json.dumps(user.ask("export")))
    file.unlink()
    user.alarm("list", saying="its sound file is missing")
    user.alarm("import", export, saying=f"{file} is missing")
