"""A store says which format it has, and each released one opens. test_store.py has the first release's."""

import contextlib
import json
import shutil
import sqlite3
from pathlib import Path

from smartalarmd.features.phone.outbox import OUTBOXES, TOPIC
from tests.daemon.storage.stores import shapes
from tests.daemon.world import World


def test_a_new_shape_comes_with_a_new_format():
    assert shapes.shapes() == json.loads(shapes.RECORD.read_text()), "Add to MIGRATIONS in storage/tables.py."


def test_a_store_of_c826263_opens_whole_and_is_then_closed_to_it(tmp_path):
    frozen = Path(__file__).parent / "stores/format-1-c826263.db"
    world = World(shutil.copy(frozen, tmp_path / "alarms.db"), "2027-01-05T07:01")
    with contextlib.closing(world.engine.store) as store:
        assert (world.state, world.ask("ring")["errand"]) == ("ringing", {"card": "Kitchen", "place": "D1"})
        assert world.ask("try_code", ticket=world.engine.ring.ticket, code="NKHYM")["right"]
        assert world.state == "checking"
        assert [(one["name"], one["next"] and one["next"][8:16]) for one in world.ask("list")] == [
            ("Flight", None),
            ("Work", "07T08:00"),
            ("Rota", "06T05:00"),
            ("Dough", "06T04:00"),
        ]
        assert [ring["name"] for ring in world.ask("calendars")[0]["rings"]] == ["Early", "Early"]
        assert world.ask("holidays")["marks"] == [{"kind": "date", "subject": "2027-01-06", "state": "off"}]
        assert world.engine.recall(TOPIC).authorization == "Bearer tk_example"
        assert [held.id for held in world.engine.recall(OUTBOXES)[0].held] == ["ab12-1"]
        assert world.ask("skip", alarm=3, token="once")["skipped"].startswith("2027-01-05")
        assert world.ask("undo")["alarms"][0]["cycle"] == "monthly"
        assert store.repair is None
    for name in ("alarms.db", "alarms.copy.db"):
        with contextlib.closing(sqlite3.connect(tmp_path / name)) as file:
            assert file.execute("PRAGMA user_version").fetchone()[0] > 1
