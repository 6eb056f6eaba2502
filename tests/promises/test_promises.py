"""What a release offered still works, and what it stored still opens. test_store.py has the stores."""

import json
import re
from pathlib import Path

import pytest

from tests.promises import surface

CHECKOUT = Path(__file__).parents[2]
RELEASES = sorted(names.parent for names in Path(__file__).parent.glob("*/names.txt"))
BY_POSITION = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def recorded(release, name):
    return json.loads((release / name).read_text())


def takes_the_same_calls(old, new):
    """Every old parameter is where it was, and every new one may be left out."""
    by_position = [parameter[:2] for parameter in old if parameter[1] in BY_POSITION]
    return (
        [parameter[:2] for parameter in new[: len(by_position)]] == by_position
        and all([*each[:2], True] in new or each in new for each in old)
        and all(each in old or each[2] or each[1].startswith("VAR") for each in new)
    )


def test_every_python_name_keeps_its_members_and_parameters(release):
    members = recorded(release, "members.json")
    assert list(members) == list(surface.listed_names(release))
    for name, old in members.items():
        new = surface.describe(name)
        for member in old:
            assert member in new, f"{name} has lost {member}"
            assert takes_the_same_calls(old[member], new[member]), f"{name} {member}"


def undated(paths):
    """A moved ring is filed under its date and time, which depend on the day that the test runs."""
    return {re.sub(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d", "WHEN", path) for path in paths}


@pytest.mark.usefixtures("afternoon")
def test_every_reply_keeps_its_keys(release, linux, user):
    old, new = recorded(release, "replies.json"), surface.converse(user)
    lost = {label: undated(paths) - undated(new[label]) for label, paths in old.items()}
    assert {label: paths for label, paths in lost.items() if paths} == {}


def flags(man_page):
    """Each command, alone and with each of its flags. test_docs.py holds the man page to the help."""
    found = set()
    for section in man_page.replace("\\-", "-").split('.SS "')[1:]:
        command = re.match(r"[a-z ]+", section)[0].strip()
        named = re.findall(r"(?<![\w-])--?[\w-]+", " ".join(re.findall(r"^\\fB(.*?)\\fR", section, re.M)))
        found |= {command, *(f"{command} {flag}" for flag in named)}
    return found


def test_every_command_keeps_its_flags(release):
    old = set((release / "flags.txt").read_text().splitlines())
    assert old - flags((CHECKOUT / "docs/alarm.1").read_text()) == set()


def is_within(old, new):
    """Whether `new` has all that `old` had. It may have more keys."""
    if isinstance(old, dict):
        return all(key in new and is_within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == new


def test_an_export_opens_whole(release, user):
    user.alarm("import", release / "export.json")
    assert is_within(recorded(release, "export.json"), user.json("export"))


def test_the_settings_open_whole(release, user):
    user.configure((release / "config.toml").read_text())
    assert is_within(recorded(release, "config.json"), user.json("config"))
