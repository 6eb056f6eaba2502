"""Changing one setting leaves the rest of the file as its owner wrote it."""

from pathlib import Path

import pytest

from smartalarmd.protocol import BadInput
from smartalarmd.storage import paths, settings
from smartalarmd.storage.settings_editing import write

WRITTEN = '# Café\nLate-Limit = "30m"  # trains\n\n[Defaults]\nvolume = 50  # thin walls\nsnoozes = 0\n'


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    path = Path(paths.config_file())
    path.parent.mkdir()
    return path


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_comments_spelling_encoding_link_and_mode_are_kept(file, tmp_path, encoding, newline):
    real = tmp_path / "dotfile"
    real.write_text(WRITTEN, encoding, newline=newline)
    real.chmod(0o640)
    file.symlink_to(real)
    write("late_limit", "2h")
    write("defaults.volume", "60")
    write("snoozes", None)
    expected = WRITTEN.replace("30m", "2h").replace("50", "60").replace("snoozes = 0\n", "")
    assert real.read_bytes() == expected.replace("\n", newline).encode(encoding)
    assert file.is_symlink() and real.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    "text", ["", WRITTEN, "defaults.fade = '1s'", "defaults = {fade = '1s'}", "[hooks]\non_ring = 'a'"]
)
def test_a_new_setting_lands_in_its_section(file, text):
    file.write_text(text)
    for key, typed in {"wake": "no", "check": "5m", "on_ring": "[ -e x ]", "holidays": '["DE"]'}.items():
        write(key, typed)
    config = settings.load()
    assert (config.wake, config.defaults.check, config.on_ring[-1]) == (False, 300, "[ -e x ]")
    assert (config.holidays, config.problems) == (("DE",), ())


@pytest.mark.parametrize(
    ("text", "key", "typed", "cause"),
    [
        (WRITTEN, "volume", "900", "1 to 100"),
        (WRITTEN, "volum", "9", "Did you mean volume"),
        (WRITTEN, "clock", "13h", "12h"),
        (WRITTEN, "holidays", "[DE", "not a list"),
        ("wake = \n", "volume", "9", "mended first.*line 1"),
    ],
)
def test_a_refusal_changes_nothing(file, text, key, typed, cause):
    file.write_text(text)
    with pytest.raises(BadInput, match=cause):
        write(key, typed)
    assert file.read_text() == text


def test_thousands_of_mistakes_are_counted_and_the_rest_holds(user):
    user.configure("".join(f"key_{number} = 1\n" for number in range(5000)) + 'clock = "12h"')
    shown = user.json("config", expect=1)
    assert (shown["clock"], len(shown["problems"])) == ("12h", 11)
    assert "4990 more mistakes" in shown["problems"][-1]
