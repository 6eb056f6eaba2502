"""How long the calendar worker takes over large files, with its own start included."""

import itertools
import json
import os
import resource
import subprocess
import tempfile
import time
from datetime import date, datetime, timedelta
from pathlib import Path

from smartalarmd.platform import jobs
from tests.harness.sheets import xlsx

RUNS = 3
# One event in twenty is a weekly series, and all have the guests and notes of a real meeting.
EVENT = """BEGIN:VEVENT
UID:{number}@example.org
DTSTAMP:20200101T000000Z
SUMMARY:Meeting {number}
DTSTART;TZID=W. Europe Standard Time:{start:%Y%m%dT%H}0000
DTEND;TZID=W. Europe Standard Time:{start:%Y%m%dT%H}3000
{rule}DESCRIPTION:{notes}
ATTENDEE;CN=Owner;PARTSTAT=ACCEPTED:mailto:owner@example.org
ATTENDEE;CN=Guest;PARTSTAT=DECLINED:mailto:guest@example.org
BEGIN:VALARM
ACTION:DISPLAY
TRIGGER:-PT15M
END:VALARM
END:VEVENT
"""


def calendar(past, coming):
    events = (
        EVENT.format(
            number=number,
            start=datetime.now() + timedelta(hours=7 * number + (48 if number >= 0 else -2400)),
            rule="" if number % 20 else "RRULE:FREQ=WEEKLY;COUNT=10\n",
            notes="\n ".join(["Notes on the meeting. " * 3] * 5),
        )
        for number in range(-past, coming)
    )
    return f"BEGIN:VCALENDAR\nX-WR-CALNAME:owner@example.org\n{''.join(events)}END:VCALENDAR\n"


def processor_seconds():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def read(file, expected):
    job = {"path": str(file), "name": "", "start": time.time(), "filters": {}, "most": 10**6, "series": {}}
    began, used = time.monotonic(), processor_seconds()
    reply = subprocess.check_output(
        jobs.command("smartalarmd.features.exchange.reading:read", 120), input=json.dumps(job).encode()
    )
    took = time.monotonic() - began, processor_seconds() - used
    assert len(json.loads(reply)["result"]["alarms"]) == expected
    return took


def ward():
    """A sheet for each month of the coming year, with a row for each of 200 people."""
    days = [date.today() + timedelta(ahead) for ahead in range(365)]
    months = [list(group) for _, group in itertools.groupby(days, key=lambda day: day.month)]
    codes = ("E", "L", "N", "6-14", "OFF")
    rows = [
        [
            ["Name", *month],
            *([f"Nurse {n}", *(codes[(n + day.day) % 5] for day in month)] for n in range(200)),
        ]
        for month in months
    ]
    return xlsx({f"Sheet {number}": one for number, one in enumerate(rows)})


def time_a_sheet(file):
    file.write_bytes(ward())
    filters = {"reads_hours": True, "sheet": {"person": "Nurse 77"}}
    job = {"source": str(file), "filters": filters, "known": [], "now": time.time(), "zone": "UTC"}
    began = time.monotonic()
    worker = subprocess.Popen(
        jobs.command("smartalarmd.features.calendars.worker:read", 120),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )
    with worker.stdin:
        worker.stdin.write(json.dumps(job).encode())
    assert json.load(worker.stdout)["result"]["shifts"]
    peak = os.wait4(worker.pid, 0)[2].ru_maxrss / 1024
    print(f"\nA sheet of 200 people and a year takes {time.monotonic() - began:.2f} s and {peak:.0f} MiB.")


def main():
    print("| Past events | Coming events | Time | Processor time |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "events.ics")
        for past, coming in ((0, 1), (5000, 0), (4500, 500), (0, 2500), (0, 5000)):
            file.write_text(calendar(past, coming), newline="\r\n")
            seconds, processor = sorted(read(file, coming) for _ in range(RUNS))[RUNS // 2]
            print(f"| {past:,} | {coming:,} | {seconds:.2f} s | {processor:.2f} s |", flush=True)
        time_a_sheet(Path(folder, "ward.xlsx"))
