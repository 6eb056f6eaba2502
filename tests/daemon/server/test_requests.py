"""Long requests take turns, a retry changes nothing, and a failed calendar worker is tried again."""

import asyncio
import itertools
import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date, time
from random import Random
from zoneinfo import ZoneInfo

import pytest

from smartalarmd.core.alarms import history, schedule
from smartalarmd.core.alarms.agenda import Agenda
from smartalarmd.core.alarms.change import LAST_ID, Change
from smartalarmd.core.alarms.records import Alarm, Cycle, Entry, Listed
from smartalarmd.features.days_off.service import DAYS_OFF, DayFinder
from smartalarmd.features.exchange.service import Renewer
from smartalarmd.messages import Message
from smartalarmd.options.record import Options
from smartalarmd.platform import jobs
from smartalarmd.protocol import Refused
from smartalarmd.runtime.feature import Feature
from smartalarmd.server import receipts
from smartalarmd.storage.store import Store
from tests.daemon.world import LOOP

NOW = 1_800_000_000


def many(now, alarms=0, rings=0):
    change = Change(values={LAST_ID: alarms})
    for n in range(1, alarms + 1):
        rule = Cycle(time(n // 60, n % 60), date(1970, 1, 5), (True,) * 7)
        change.alarms[n] = Alarm(n, f"uid{n}", rule, armed_at=now, paused_until=date(2200, 1, 1))
    for n in range(rings):  # Threes share a due time, so the pages of the history must cut through ties.
        due = now - 60 - 60 * (n // 3)
        change.record(Entry(n % 3, "", f"@{due}", due, "won", "", due + 9, 1, "math", 2, 50))
    return change


def writes(world):
    with closing(sqlite3.connect(world.path)) as store:
        return store.execute("SELECT value FROM state WHERE name = 'revision'").fetchone()


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        ("next", {"count": 2000, "skipped": True}),
        ("list", {}),
        ("export", {}),
        ("history", {}),
        ("stats", {}),
    ],
)
def test_a_ring_begins_during_a_long_request_whose_reply_stays_consistent(world, command, arguments):
    world.engine.commit(many(world.clock.time, alarms=300, rings=3000))
    world.add("+10s")
    expected = world.ask(command, **arguments)

    async def meanwhile():
        long = asyncio.create_task(world.answer(command, **arguments))
        await asyncio.sleep(0)
        await world.answer("delete", alarm=300)
        world.wait("10s")
        assert world.rang and not long.done()
        return await long

    assert LOOP.run_until_complete(meanwhile()) == expected


def test_a_change_to_many_alarms_waits_until_the_sound_has_begun(world):
    world.engine.commit(many(world.clock.time, alarms=60))
    world.add("+1s")

    async def meanwhile():
        resuming = asyncio.create_task(world.answer("resume"))
        await asyncio.sleep(0)
        world.wait("2s")
        assert world.rang and world.engine.agenda.alarms[1].paused_until
        return await resuming

    assert len(LOOP.run_until_complete(meanwhile())) == 60


def test_a_huge_reply_arrives_whole_and_others_are_served_meanwhile(user):
    user.data.mkdir(parents=True)
    with closing(Store(str(user.data / "alarms.db"))) as store:
        store.write(many(1_700_000_000, rings=30_000))
    user.start_daemon()
    with user.connect() as slow, slow.makefile() as lines:
        slow.sendall(b'{"command": "watch"}\n{"command": "history"}\n')
        assert "event" in json.loads(lines.readline())
        assert json.loads(lines.readline())["ok"]
        user.ask("add", when="in 5h")
        assert "event" in json.loads(lines.readline())
        entries = json.loads(lines.readline())["result"]
    assert len({(entry["alarm"], entry["due"]) for entry in entries}) == len(entries) == 30_000


def test_next_finds_the_rings_after_a_long_pause(world):
    world.add("7:00", repeat="daily")
    world.ask("pause", until="2200-01-01")
    assert world.coming(2) == ["2200-01-01T07:00", "2200-01-02T07:00"]
    assert world.coming(1, skipped=True)[-1] == "2200-01-01T07:00"


def test_what_a_ring_reads_from_the_history_is_what_the_whole_history_says(world):
    rng, engine, everything = Random(0), world.engine, []
    for number in range(110):
        outcome = rng.choice(["won"] * 4 + ["skipped", "missed"])
        due, played = (
            NOW + number // 2,
            (None, None) if outcome == "skipped" else (f"g{number}", number % 5 + 1),
        )
        entry = Entry(
            rng.randrange(4), "", str(number), due, outcome, Message("ring.won"), due + 9, 0, *played
        )
        engine.commit(Change(history={(entry.alarm, entry.key): entry}))
        everything.insert(0, entry)
        assert engine.history() == everything
        assert engine.streak() == history.streak(everything)
        assert history.auto_difficulty(engine.recent(1), 1) == history.auto_difficulty(everything, 1)
        games = [[one.game for one in entries if one.game][:1] for entries in (engine.recent(1), everything)]
        assert games[0] == games[1]


def test_the_quick_check_for_clashes_agrees_with_a_walk_through_the_year():
    rng, place, clashes = Random(0), schedule.Place(ZoneInfo("Europe/Paris")), 0

    def any_alarm(number):
        days = (True, *(rng.random() < 0.2 for _ in range(rng.choice([6, 6, 7, 13]))))
        rule = Cycle(time(rng.choice([0, 1, 18, 19, 23])), date(2026, 1, rng.randint(1, 9)), days)
        options = Options(zone=rng.choice([None, "Europe/London", "America/New_York", "UTC"]))
        return Alarm(number, str(number), rule, options=options, armed_at=NOW, armed_offset=50_000)

    def year_of(alarm):
        dues = (one.due for one in schedule.owed(alarm, place))
        return set(itertools.takewhile(lambda due: due < NOW + 360 * schedule.DAY, dues))

    for _ in range(250):
        first, second = any_alarm(1), any_alarm(2)
        shared = min(year_of(first) & year_of(second), default=None)
        assert Agenda([first], place).clash(second) == (shared and (first, shared))
        clashes += bool(shared)
    assert clashes > 5


class Death(BaseException):
    pass


def die_after_the_write(world, command, **arguments):
    write = world.engine.store.write

    def write_and_die(change):
        write(change)
        raise Death

    async def ask():
        with pytest.raises(Death):
            await world.answer(command, **arguments)

    world.engine.store.write = write_and_die
    LOOP.run_until_complete(ask())
    world.restart()


def test_a_retry_changes_nothing_even_if_the_daemon_died_before_replying(world, tmp_path):
    def retried(command, **arguments):
        die_after_the_write(world, command, token=command, **arguments)
        before = writes(world)
        reply = world.ask(command, token=command, **arguments)
        assert writes(world) == before
        return reply

    assert retried("add", when="7:00", repeat="daily", name="Work")["id"] == 1
    assert retried("skip", alarm=1)["skipped"].startswith("2027-01-05T07:00")
    assert retried("unskip", alarm=1)["next"].startswith("2027-01-05T07:00")
    assert retried("move", alarm=1, when="8:00")["moved"]
    assert retried("name", alarm="work", name="Gym")["name"] == "Gym"
    assert retried("edit", alarm=1, when="7:30")["time"] == "07:30:00"
    assert retried("pause", until="2030-01-01")[0]["paused_until"] == "2030-01-01"
    assert retried("resume")[0]["paused_until"] is None
    assert not retried("toggle", alarm=1)["enabled"]
    assert retried("on", alarm=1)["enabled"]
    (file := tmp_path / "export.json").write_text(json.dumps(world.ask("export")))
    assert retried("delete", alarm=1)["name"] == "Gym"
    assert len(retried("import", path=str(file))["added"]) == 1
    world.ask("delete", alarm=2)
    assert retried("undelete", alarm=2)["enabled"]

    world.wait_until("2027-01-05T07:30:01")
    assert retried("hush")["silent"]
    left = world.ask("ring")["snoozes_left"]
    assert retried("snooze")["snoozes_left"] == left - 1
    assert retried("stop", phrase=world.engine.ring.phrase)["state"] == "idle"


def test_a_retry_waits_for_a_first_try_that_is_still_running(world):
    world.add("7:00", repeat="daily")
    world.features.append(Feature(catch_up=lambda: asyncio.sleep(0)))

    async def both():
        return await asyncio.gather(
            *(world.answer("edit", alarm=1, when="8:00", token="t") for _ in range(2))
        )

    revision = world.engine.revision
    first, second = LOOP.run_until_complete(both())
    assert (first, world.engine.revision) == (second, revision + 1)


def test_reading_and_being_refused_write_nothing(world):
    world.add("7:00", repeat="daily")
    before = writes(world)
    for command in ("list", "next", "status", "history", "stats", "export", "saved", "ping"):
        world.ask(command, token=command)
    with pytest.raises(Refused):
        world.ask("unskip", alarm=1, token="t")
    assert writes(world) == before
    world.ask("skip", alarm=1)
    assert world.ask("unskip", alarm=1, token="t")["skipping"] is None


def test_only_the_latest_receipts_are_kept(world):
    world.add("7:00", repeat="daily")
    replies = [world.ask("toggle", alarm=1, token=str(number)) for number in range(receipts.KEPT + 10)]
    before = writes(world)
    assert world.ask("toggle", alarm=1, token="10") == replies[10]
    assert writes(world) == before
    assert sum(name.startswith("receipt") for name in world.engine.store.values()) == receipts.KEPT


@pytest.fixture
def worker(world, monkeypatch):
    """The real calendars, with a worker process that fails for the jobs in `broken`."""

    class Worker:
        def __init__(self):
            self.broken, self.runs, self.real = {}, [], jobs.command

        def __call__(self, job, seconds):
            name = job.partition(":")[2].replace("find", "days_off")
            self.runs.append(name)
            return self.broken.get(name) or self.real(job, seconds)

        def look(self, after):
            world.wait(after)
            for kind in (DayFinder, Renewer):
                LOOP.run_until_complete(world.service(kind).look())

    monkeypatch.setattr(jobs, "command", worker := Worker())
    return worker


def days_off_file(path, day):
    event = f"BEGIN:VEVENT\nUID:a\nSUMMARY:Off\nDTSTART;VALUE=DATE:{day}\nEND:VEVENT"
    path.write_text(f"BEGIN:VCALENDAR\nVERSION:2.0\n{event}\nEND:VCALENDAR\n")
    return str(path)


@pytest.mark.parametrize("failure", [["false"], ["echo", "no JSON"]])
def test_days_off_are_kept_and_tried_again_after_a_failure(world, worker, tmp_path, failure):
    world.config = replace(world.config, holidays=(days_off_file(tmp_path / "off.ics", 20270110),))
    world.ask("list")
    worker.broken["days_off"] = failure
    days_off_file(tmp_path / "off.ics", 20270111)
    assert world.ask("list") == world.ask("list") == []
    assert list(world.engine.agenda.place.days_off) == [date(2027, 1, 10)]
    assert "tried again" in str(world.engine.recall(DAYS_OFF).problems[0])

    for _ in range(4):  # The second and the fourth of these minutes fall in a pause.
        worker.look(after="1m")
    assert len(worker.runs) == 2 + 2
    worker.broken.clear()
    worker.look(after="5m")
    assert list(world.engine.agenda.place.days_off) == [date(2027, 1, 11)]
    assert world.engine.recall(DAYS_OFF).problems == []


def test_a_failed_renewal_is_tried_again_and_stops_no_other(world, worker):
    event = "BEGIN:VEVENT\nUID:a\nDTSTART:20270101T060000Z\nDURATION:PT1H\nRRULE:FREQ=WEEKLY\nEND:VEVENT"
    good, now = f"BEGIN:VCALENDAR\nVERSION:2.0\n{event}\nEND:VCALENDAR\n", world.clock.time
    rules = {1: Listed((), now + 9999, "rubbish", 0), 2: Listed((), now + 9999, good, 0)}
    world.engine.commit(Change({n: Alarm(n, str(n), rule, armed_at=now) for n, rule in rules.items()}))
    world.config = replace(world.config, holidays=("FR",))
    worker.broken = {"days_off": ["false"], "renew": ["echo", "no JSON"]}
    worker.look(after="1s")
    worker.look(after="1s")
    assert worker.runs.count("renew") == 2
    del worker.broken["renew"]
    worker.look(after="1m")
    assert world.coming(1) == ["2027-01-08T07:00"]
