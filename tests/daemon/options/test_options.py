import json

import pytest

from smartalarmd.options.record import NAMES, Options, as_typed, read_option, read_options
from smartalarmd.protocol import BadInput
from smartalarmd.text.values import read_name

# As typed, as read, after `off`, and some that are refused.
OPTIONS = {
    "game": ("Math, Wordle", "math,wordle", "none", ["math,none", "", "math," * 11, 3]),
    "difficulty": ("AUTO", "auto", 2, ["0", "6", "2.5", "3%", True]),
    "zone": ("america/new york", "America/New_York", None, ["Mars/Base", "../UTC", "localtime", ""]),
    "sound": ("Chimes", "chimes", "sunrise", ["bell.mp3", "/a\0b", ""]),
    "volume": ("\uff15\uff15 %", 55, 80, ["0", "101", "-1", "loud", "9" * 5000]),
    "fade": ("0.5s", 0.5, 0, ["20", "2h"]),
    "output": ("Built-in Audio", "Built-in Audio", None, ["", "a\nb", 1]),
    "escalate": ("90s", 90, None, ["-1m"]),
    "snoozes": ("0", 0, 0, ["-1", "1.5", "5%"]),
    "snooze": ("1.1h", 3960, 300, ["0", 5]),
    "ring": ("10 minutes", 600, 300, ["0s", "3h"]),
    "rest": ("1h", 3600, 0, ["inf"]),
    "retries": (5, 5, 0, ["many", 101]),
    "check": ("100s", 100, None, ["on"]),
    "lock": ("8h", 28800, None, ["2d"]),
    "skip_holidays": ("yes", True, False, ["maybe", []]),
    "strict": ("on", True, False, ["very"]),
    "phone": ("ON", True, False, ["loud", []]),
    "dawn": ("20m", 1200, None, ["on", "3h"]),
    "speak": ("yes", True, False, ["loud"]),
    "deck": ("Spanish", "Spanish", None, ["a\nb"]),
}


def test_the_defaults():
    assert as_typed(Options()) == dict.fromkeys(["zone", "output", "check", "lock", "dawn", "deck"]) | {
        "game": "math",
        "difficulty": 2,
        "sound": "sunrise",
        "volume": 80,
        "fade": "20s",
        "escalate": "1m",
        "snoozes": 1,
        "snooze": "5m",
        "ring": "5m",
        "rest": "5m",
        "retries": 2,
        "skip_holidays": False,
        "strict": False,
        "phone": True,
        "speak": False,
    }


@pytest.mark.parametrize("name", NAMES)
def test_each_option_is_read_cleared_and_checked(name):
    typed, value, cleared, refused = OPTIONS[name]
    assert read_option(name, typed) == value
    assert [read_option(name, off) for off in ("off", " OFF ", False)] == [cleared] * 3
    assert read_option(name, None) == ("math" if name == "game" else cleared)
    for bad in refused:
        with pytest.raises(BadInput, match=f"^Bad {name.replace('_', '-')}: "):
            read_option(name, bad)


@pytest.mark.parametrize(
    "typed", [{}, {name: OPTIONS[name][0] for name in NAMES}, dict.fromkeys(NAMES, "off")]
)
def test_options_survive_being_written_and_read(typed):
    options = Options(**read_options(typed))
    assert Options(**read_options(json.loads(json.dumps(as_typed(options))))) == options


@pytest.mark.parametrize(
    ("name", "value", "hint"),
    [
        ("volumme", 5, "Did you mean volume"),
        ("zone", "Tokio", "Asia/Tokyo"),
        ("zone", "GMT+1", "Europe/Paris"),
    ],
)
def test_a_slip_gets_a_suggestion(name, value, hint):
    with pytest.raises(BadInput, match=hint):
        read_option(name, value)


def test_a_sound_file_may_be_in_the_home_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert read_option("sound", "~/My Song.MP3") == str(tmp_path / "My Song.MP3")


@pytest.mark.parametrize("character", ["a", "起", "ش", "⏰", "😴", "e\u0301", "\u1112\u1161\u11ab", "\u0958"])
def test_a_name_has_up_to_200_characters_of_any_script(character):
    assert read_name(character * 200) == character * 200
    with pytest.raises(BadInput, match="at most 200 characters, and this has 201"):
        read_name(character * 201)


@pytest.mark.parametrize("name", ["👨\u200d👩\u200d👧 ❤\ufe0f", "می\u200cروم", "off", '$(x) "%s" <b>', ""])
def test_a_name_is_kept_as_typed(name):
    assert read_name(f" {name} ") == name


@pytest.mark.parametrize("name", ["a\nb", "\x1b[2J", "a\x9bb", "a\u2028b", "a\u202eb", "\udcff", "a\0", 7])
def test_a_name_is_one_line_of_text(name):
    with pytest.raises(BadInput) as refusal:
        read_name(name)
    assert str(refusal.value).isprintable()
