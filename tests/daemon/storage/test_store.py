import contextlib
import json
import shutil
import signal
import sqlite3
from pathlib import Path
from random import Random
from unittest.mock import Mock

import pytest

from smartalarmd.checks import machine
from smartalarmd.core.alarms.records import At, Cycle, Entry, Listed, Once
from smartalarmd.protocol import Refused
from smartalarmd.runtime.engine import REPAIR, saved_slot
from smartalarmd.runtime.health import Health
from smartalarmd.storage import tables
from tests.daemon.storage.stores.kills import kill_during_writes
from tests.daemon.world import LOOP, World

FROZEN = Path(__file__).parent / "stores" / "format-1.db"  # never to be made again


def run_sql(path, script):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def with_record(value):
    return lambda path: run_sql(path, f"UPDATE alarms SET record = {value} WHERE id = 1")


DAMAGE = {
    "garbage": lambda path: path.write_bytes(b"not a database " * 500),
    "truncated": lambda path: path.write_bytes(path.read_bytes()[:6000]),
    "empty": lambda path: path.write_bytes(b""),
    "zeroed pages": lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(path.stat().st_size, b"\0")),
    "deleted": Path.unlink,
    "half a record": with_record("substr(record, 1, 50)"),
    "an array for an object": with_record("json_set(record, '$.moves', json('[]'))"),
    "text for an instant": with_record("json_set(record, '$.armed_at', 'x')"),
    "text for a length": with_record("json_set(record, '$.options.ring', 'x')"),
    "an endless pause": with_record("json_set(record, '$.paused_until', '9999-12-31')"),
    "an instant out of range": with_record("json_set(record, '$.armed_at', 1e18)"),
    "no days": with_record("json_set(record, '$.schedule.days', '')"),
    "a bad ring": lambda path: run_sql(path, "REPLACE INTO state VALUES ('ring', '[1]')"),
    "no history": lambda path: run_sql(path, "DROP TABLE history"),
}


def damage(path, kind):
    """Returns what must be found set aside."""
    DAMAGE[kind](path)
    return [path.read_bytes()] if path.exists() else []


def set_aside(path):
    return [kept.read_bytes() for kept in path.parent.glob(f"{path.name}.damaged-*")]


def names(world):
    return [alarm["name"] for alarm in world.ask("list")]


@pytest.fixture
def files(world):
    """The store and its copy, with one alarm in them."""
    world.add("7:00", repeat="daily", name="Work")
    return Path(world.path), Path(world.path).with_suffix(".copy.db")


def test_kills_during_writes_lose_no_acknowledged_change(user):
    *_, acknowledged = kill_during_writes(user, kills=6, seed=0)
    assert acknowledged >= 6


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_store_is_set_aside_and_restored(world, files, kind):
    world.engine.store.close()
    damaged = damage(files[0], kind)
    world.start()
    assert "restored" in str(world.engine.store.repair)
    world.add("8:00", name="Later")
    world.restart()
    assert (names(world), set_aside(files[0]), world.engine.store.repair) == (
        ["Work", "Later"],
        damaged,
        None,
    )


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_copy_is_set_aside_and_made_again(world, files, kind):
    world.engine.store.close()
    damaged = damage(files[1], kind)
    world.start()
    files[0].unlink()
    world.restart()
    assert (names(world), set_aside(files[1])) == (["Work"], damaged)


def test_with_both_damaged_both_are_kept_and_the_loss_is_told(world, files):
    world.engine.store.close()
    damaged = [damage(file, "truncated") for file in files]
    world.start()
    assert "set your alarms again" in str(world.engine.store.repair)
    world.add("8:00", name="Later")
    assert (names(world), [set_aside(file) for file in files]) == (["Later"], damaged)


@pytest.mark.parametrize("kind", ["garbage", "truncated", "empty", "deleted"])
def test_damage_under_a_running_daemon_is_mended_at_the_next_write(world, files, kind):
    damaged = damage(files[0], kind)
    world.add("8:00", name="Later")
    world.restart()
    assert "restored" in str(world.engine.recall(REPAIR).text)
    assert (names(world), set_aside(files[0])) == (["Work", "Later"], damaged)


def test_the_doctor_reports_a_repair(user):
    user.add("in 9h", "--name", "Flight")
    user.kill_daemon(signal.SIGKILL)
    damage(user.data / "alarms.db", "garbage")
    assert [alarm["name"] for alarm in user.json("list")] == ["Flight"]
    [finding] = [finding for finding in user.json("doctor", expect=1) if finding["check"] == "store"]
    [kept] = user.data.glob("alarms.db.damaged-*")
    assert finding["ok"] and finding["detail"].endswith("No alarm was lost.")
    assert str(kept) in finding["detail"] and "restored" in finding["detail"]


@pytest.mark.parametrize(("damaged", "is_harmless"), [(1, True), (2, False)])
@pytest.mark.parametrize("kind", ["garbage", "half a record"])
def test_a_repair_is_a_warning_only_if_something_was_lost(
    world, files, monkeypatch, kind, damaged, is_harmless
):
    monkeypatch.setattr("smartalarmd.storage.paths.data_dir", lambda: str(Path(world.path).parent))
    world.engine.store.close()
    for file in files[:damaged]:
        damage(file, kind)
    world.start()
    world.restart("1d")
    facts = Health(world.engine, Mock(), (), False)._facts(None)
    finding = LOOP.run_until_complete(machine.store(facts))
    assert finding["ok"] is is_harmless and "damaged" in str(finding["detail"])


@pytest.mark.parametrize(
    "novelty", ["", "PRAGMA writable_schema = ON; UPDATE sqlite_master SET sql = sql || ' OF A NEW KIND';"]
)
def test_a_newer_store_is_refused_untouched(user, novelty):
    store = user.write(user.data / "alarms.db", FROZEN.read_bytes())
    run_sql(store, f"PRAGMA user_version = {len(tables.MIGRATIONS) + 1}; {novelty}")
    before = store.read_bytes()
    message = user.alarm("list", expect=1).stderr
    assert "newer Smart Alarm" in message and "Upgrade" in message
    assert {file.name: file.read_bytes() for file in user.data.glob("alarms*")} == {"alarms.db": before}


@contextlib.contextmanager
def taking_no_writes(path):
    with contextlib.closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def test_a_change_that_cannot_be_written_is_refused_and_changes_nothing(world, files):
    before = world.ask("list")
    with taking_no_writes(world.path):
        for command in ("add", "off", "delete", "skip"):
            with pytest.raises(Refused, match="Nothing was changed"):
                world.ask(command, alarm=1, when="8:00")
        assert world.ask("list") == before
    world.restart()
    assert (world.ask("list"), set_aside(files[0])) == (before, [])
    assert world.add("8:00")["id"] == 2


def test_a_failed_write_stops_no_ring_and_is_made_later(world, files):
    with taking_no_writes(world.path):
        world.wait_until("2027-01-05T07:00")
        assert world.desired.sound and world.engine.write_failure
        world.win()
        assert world.outcomes == ["won"]
    world.engine.reconcile()
    assert world.engine.write_failure is None
    world.restart()
    assert (world.state, world.outcomes, len(world.rang)) == ("idle", ["won"], 1)


def test_the_first_format_opens_whole(tmp_path):
    world = World(shutil.copy(FROZEN, tmp_path / "alarms.db"), "2027-01-05T07:01")
    with contextlib.closing(world.engine.store) as store:
        assert store.repair is None
        assert [type(alarm.schedule) for alarm in store.alarms()] == [Cycle, Once, Once, At, Cycle, Listed]
        assert [(alarm["name"], alarm["next"]) for alarm in world.ask("list")] == [
            ("Work", "2027-01-06T07:00:00+01:00"),
            ("Früh ⏰", None),
            ("Flight", "2027-01-09T06:00:00+01:00"),
            ("", "2027-01-09T02:00:00+01:00"),
            ("", "2027-01-08T05:45:00+01:00"),
            ("Dentist", "2027-01-14T09:00:00+01:00"),
        ]
        assert [(entry["alarm"], entry["outcome"], entry["reason"]) for entry in world.ask("history")] == [
            (2, "won", "the game was won"),
            (5, "skipped", "paused until 2027-01-08"),
        ]
        assert world.ask("saved") == {"flappy": {"best": 12, "coins": 40}}
        assert world.state == "snoozed"
        world.wait("4m")
        assert (world.state, world.engine.ring.game, world.engine.ring.snoozes_left) == (
            "ringing",
            "wordle",
            1,
        )
        world.win()
        assert world.state == "checking"
        assert world.add("12:00")["id"] == 7


def test_a_key_from_a_later_release_is_no_damage(world, files):
    world.wait_until("2027-01-05T07:00")
    world.engine.store.close()
    run_sql(
        files[0],
        """UPDATE alarms SET record = json_set(record, '$.colour', 1, '$.options.dim', 2, '$.schedule.x', 3);
        UPDATE state SET value = json_set(value, '$.mood', 'x', '$.options.dim', 2) WHERE name = 'ring';""",
    )
    world.start()
    assert (world.engine.store.repair, names(world), world.state) == (None, ["Work"], "ringing")


def test_a_field_that_an_earlier_release_lacked_takes_its_default(world, files):
    world.engine.store.close()
    with_record("json_remove(record, '$.moves', '$.options.volume')")(files[0])
    world.start()
    assert (world.engine.store.repair, world.ask("list")[0]["volume"]) == (None, 80)


def test_a_store_is_migrated_before_its_records_are_checked(world, files, monkeypatch):
    world.engine.store.close()
    for file in files:
        with_record("json_set(json_remove(record, '$.uid'), '$.old_uid', 'work')")(file)
    step = """UPDATE alarms SET record = json_set(record, '$.uid', json_extract(record, '$.old_uid'));
        CREATE TABLE extra (id INTEGER);"""
    monkeypatch.setattr(tables, "MIGRATIONS", (*tables.MIGRATIONS, step))
    world.start()
    assert (world.engine.store.repair, world.engine.agenda.alarms[1].uid) == (None, "work")
    world.add("8:00", name="Later")
    files[0].unlink()  # The copy must have been migrated too.
    world.restart()
    assert (names(world), set_aside(files[0]), set_aside(files[1])) == (["Work", "Later"], [], [])


def test_a_migration_that_fails_leaves_the_store_as_it_was(world, files, monkeypatch):
    world.engine.store.close()
    before = [file.read_bytes() for file in files]
    monkeypatch.setattr(tables, "MIGRATIONS", (*tables.MIGRATIONS, "DELETE FROM alarms; DROP TABLE typo;"))
    with pytest.raises(Refused, match=r"Cannot open .*typo"):
        world.start()
    assert ([file.read_bytes() for file in files], set_aside(files[0])) == (before, [])


def test_a_mistake_in_our_own_sql_sets_nothing_aside(world, files, monkeypatch):
    monkeypatch.setattr(tables, "write", lambda connection, change: connection.execute("SELECT typo"))
    with pytest.raises(Refused, match=r"Nothing was changed.*typo"):
        world.add("8:00")
    assert (world.engine.store.repair, set_aside(files[0])) == (None, [])


def test_a_bad_alarm_comes_from_the_copy_and_the_others_stay(world, files):
    stale = files[1].read_bytes()
    world.add("8:00", name="Later")
    world.engine.store.close()
    files[1].write_bytes(stale)
    damage(files[0], "an endless pause")
    world.start()
    assert names(world) == ["Work", "Later"]
    assert "Work" in str(world.engine.store.repair) and "paused_until" in str(world.engine.store.repair)


def test_an_alarm_that_is_bad_in_both_files_is_set_aside_alone(world, files):
    world.add("8:00", name="Later")
    world.engine.store.close()
    for file in files:
        damage(file, "an endless pause")
    world.start()
    [text] = files[0].parent.glob("alarms.set-aside-*.txt")
    assert json.loads(text.read_text())["name"] == "Work"
    assert all(part in str(world.engine.store.repair) for part in ("Work", "will not ring", str(text)))
    world.restart()
    assert (names(world), world.engine.store.repair) == (["Later"], None)


def test_a_bad_alarm_rings_from_the_copy_while_nothing_can_be_written(world, files):
    world.engine.store.close()
    damage(files[0], "an endless pause")
    with taking_no_writes(world.path):
        world.start()
        world.wait_until("2027-01-05T07:00")
        assert world.desired.sound
    world.win()
    world.restart()
    assert (names(world), world.outcomes, world.engine.store.repair) == (["Work"], ["won"], None)


@pytest.mark.parametrize("text", ["'[1]'", "json_set(value, '$.finished', 9)", "x'ff'"])
def test_a_ring_that_is_bad_in_both_files_rings_again(world, files, text):
    world.wait_until("2027-01-05T07:00")
    world.ask("snooze")
    world.engine.store.close()
    for file in files:
        run_sql(file, f"UPDATE state SET value = {text} WHERE name = 'ring'")
    world.start()
    assert world.desired.sound and "rings again" in str(world.engine.store.repair)
    world.win()
    assert [(entry["name"], entry["outcome"]) for entry in world.ask("history")] == [("Work", "won")]


def test_a_slot_of_the_wrong_type_comes_from_the_copy(world, files):
    world.engine.remember(saved_slot("flappy"), {"best": 12})
    world.engine.store.close()
    run_sql(files[0], "UPDATE state SET value = '[1]' WHERE name = 'game:flappy'")
    world.start()
    assert world.ask("saved") == {"flappy": {"best": 12}}
    assert "game:flappy" in str(world.engine.store.repair)


def test_the_widest_values_that_can_be_set_are_no_damage(world, files):
    widest = {"fade": "1h", "escalate": "0s", "snoozes": 100, "snooze": "2h", "ring": "1.5s", "rest": "0s"}
    world.add("2200-12-31 23:59", **widest, lock="24h", check="6h", difficulty="auto", zone="Pacific/Apia")
    world.add("9:00", repeat="4on4off", starting="1970-01-01", game="random,math", volume=1, retries=0)
    world.ask("pause", alarm=3, until="2028-12-31")
    world.ask("skip", alarm=1)
    world.set_clock("1970-01-01T01:00")
    world.restart()
    assert (len(names(world)), world.engine.store.repair) == (3, None)


WILD = (
    *(None, True, -1, 0, 7, 2**62, 10**400, -1e18, 1e11, 1e18, 1e308, float("nan"), float("inf")),
    *("", "x", "\0", "\ud800", "@", "@" + "9" * 30, "9999-12-31", "0001-01-01", "0000000", "07:00+05:00"),
    *("9999-12-31T23:59:59", "0001-01-01T00:00:00", "early", [], [None], [1e18], {}, {"x": "y"}),
)
WILD_SQL = ("-1", "0", "1e18", "9e999", "9223372036854775807", "'x'", "x'ff'", "CAST(x'ff' AS TEXT)", "'[]'")


def fields_of(data):
    """Each list or object inside some JSON, once with each of its keys."""
    for key in range(len(data)) if isinstance(data, list) else data if isinstance(data, dict) else ():
        yield data, key
        yield from fields_of(data[key])


def wild_update(path, rng):
    """SQL that spoils one field of alarm 1, of a slot or of the history."""
    table, column, where = rng.choice(
        [("alarms", "record", "id = 1")] * 5
        + [("state", "value", "name = 'ring'")] * 3
        + [("state", "value", f"name = '{rng.choice(['last_id', 'revision', 'game:flappy'])}'")]
        + [("history", rng.choice(list(Entry.__annotations__)), "rowid = 1")] * 2
    )
    with contextlib.closing(sqlite3.connect(path)) as connection:
        [stored] = connection.execute(f"SELECT {column} FROM {table} WHERE {where}").fetchone()
    value = rng.choice(WILD_SQL)
    if table != "history" and (fields := list(fields_of(data := json.loads(stored)))) and rng.random() < 0.95:
        (holder, key), wild = rng.choice(fields), rng.choice(WILD)
        if isinstance(holder, dict) and isinstance(wild, str) and rng.random() < 0.2:
            holder[wild] = holder.pop(key)
        else:
            holder[key] = wild
        value = f"'{json.dumps(data)}'"
    return f"UPDATE {table} SET {column} = {value} WHERE {where}"


def test_with_any_one_field_wild_the_other_alarms_ring(world, files, monkeypatch):
    world.add("7:10", repeat="daily", name="Other", difficulty="auto", game="random")
    world.engine.remember(saved_slot("flappy"), {"best": 12})
    world.wait_until("2027-01-05T07:00")
    world.win()
    world.ask("skip", alarm=1)
    world.ask("move", alarm=1, when="6:30")
    assert world.engine.agenda.alarms[1].moves
    world.wait_until("2027-01-05T07:10")
    world.engine.store.close()
    whole, start, connect = files[0].read_bytes(), world.clock.time, tables.connect
    monkeypatch.setattr(tables, "connect", lambda path, durable=True: connect(path, durable=False))
    for seed in range(80):
        rng = Random(seed)
        for file in files:
            file.write_bytes(whole)
        update = wild_update(files[0], rng)
        print(seed, update)
        for file in files[: rng.choice([1, 2])]:
            run_sql(file, update)
        world.clock.time, world.rang = start, []
        world.start()
        assert world.engine.ring and "Other" in names(world)
        assert world.add("2027-02-01 9:00")["id"] > 2
        world.wait_until("2027-01-06T07:10")
        assert (2, "2027-01-06T07:10:00", world.clock.time) in world.rang and world.desired.sound
        world.win()
        json.dumps([world.ask(query) for query in ("history", "stats", "list", "saved")], allow_nan=False)
        world.engine.store.close()


def test_a_copy_that_is_newer_is_kept_aside(world, files):
    backup = files[0].read_bytes()
    world.add("8:00", name="Later")
    world.engine.store.close()
    files[0].write_bytes(backup)
    world.start()
    [newer] = files[0].parent.glob("*.newer-*")
    assert names(world) == ["Work"] and str(newer) in str(world.engine.store.repair)
    assert "No alarm was lost" not in str(world.engine.store.repair)
    world.engine.store.close()
    newer.replace(files[0])
    world.start()
    assert names(world) == ["Work", "Later"]


@pytest.mark.parametrize("how_many", [1, 2])
@pytest.mark.parametrize("is_in_place", [True, False])
def test_a_backup_restored_under_a_running_daemon_loses_neither_state(world, files, how_many, is_in_place):
    backup = files[0].read_bytes()
    world.add("8:00", name="Later")
    for file in files[:how_many]:
        if not is_in_place:
            file.unlink()
        file.write_bytes(backup)
    world.add("9:00", name="Last")
    [kept] = files[0].parent.glob("*.replaced-*")
    assert kept.read_bytes() == backup and str(kept) in str(world.engine.store.repair)
    world.restart()
    assert (names(world), world.engine.store.repair) == (["Work", "Later", "Last"], None)
