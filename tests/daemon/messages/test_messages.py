"""Every message has its wording, and a window is never told of a flag or a command."""

import ast
import re
import string
from datetime import UTC

import pytest

from smartalarmd import messages
from smartalarmd.messages import Message, catalogue
from smartalarmd.messages.catalogue import Plural, Wording
from smartalarmd.protocol import Refused, wire
from tests.harness import CHECKOUT

SOURCES = [path for top in ("smartalarmd", "cli", "games", "home") for path in (CHECKOUT / top).rglob("*.py")]
AREAS = {
    path.parent.name if path.stem == "wording" else path.stem
    for path in SOURCES
    if "\nWORDING = " in path.read_text()
}
ENTRIES = {f"{area}.{name}": entry for area in AREAS for name, entry in catalogue.area(area).items()}
MAKERS = ("Message", "Refused", "BadInput", "DaemonDown", "StoreError")
FOR_A_TERMINAL = re.compile(r"`|(?<![\w-])--\w|\w = |\bsudo\b")


@pytest.fixture(scope="module")
def nodes():
    return [node for path in SOURCES for node in ast.walk(ast.parse(path.read_text()))]


def templates(entry):
    if isinstance(entry, Wording):
        return entry.text, entry.text if entry.window is None else entry.window
    return tuple(entry) if isinstance(entry, Plural) else (entry,)


def fields(entry):
    return {name for text in templates(entry) for _, name, _, _ in string.Formatter().parse(text) if name}


def test_each_message_is_made_from_a_code_with_the_values_that_its_wording_needs(nodes):
    calls = [node for node in nodes if isinstance(node, ast.Call) and getattr(node.func, "id", "") in MAKERS]
    assert len(calls) > 500
    for call in calls:
        first = call.args[0]
        assert not isinstance(first, ast.JoinedStr | ast.BinOp), ast.unparse(call)
        if isinstance(first, ast.Constant):
            assert first.value in ENTRIES, ast.unparse(call)
            assert fields(ENTRIES[first.value]) <= {one.arg for one in call.keywords}, ast.unparse(call)


def test_no_wording_is_left_over(nodes):
    assert ENTRIES.keys() - {node.value for node in nodes if isinstance(node, ast.Constant)} == set()


def test_a_window_is_told_of_no_flag_or_command():
    shown = {
        code: templates(entry)[-1] for code, entry in ENTRIES.items() if not code.startswith("commands.")
    }
    assert {code: text for code, text in shown.items() if FOR_A_TERMINAL.search(text)} == {}


def test_a_users_own_words_are_not_taken_for_a_flag(world):
    world.add("7:00", name="Gym --early", repeat="daily", lock="12h")
    world.wait("10m")
    with pytest.raises(Refused) as refusal:
        world.ask("delete", alarm=1)
    assert refusal.value.message.for_window().startswith(
        "Alarm 1 (Gym --early) is locked until it rings, in 8 h"
    )
    assert "dismiss" in str(refusal.value) and "dismiss" not in refusal.value.message.for_window()
    assert catalogue.action_of(refusal.value.advice) == ("play_early", "I am up")


def test_a_message_crosses_the_socket_as_data_or_in_english():
    message = Message("alarms.clash", who=messages.label(3, "{Gym}\x1b"), when=messages.moment(3600, 0, UTC))
    assert wire.decode(wire.encode({"said": message})) == {"said": message}
    english = wire.decode(wire.encode({"said": message}, as_data=False))["said"]
    assert english.startswith("Alarm 3 ({Gym}\\x1b) already rings today (Thu 1 Jan) at ")


def test_a_code_from_a_later_release_is_still_shown():
    assert str(Message("later.reason", name="Flight")) == "later.reason Flight"
