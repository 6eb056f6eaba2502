"""How long the calendar worker takes over large files, with its own start included."""

import json
import resource
import subprocess
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path

from smartalarmd.platform import jobs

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
    job = {"path": str(file), "name": "", "start": time.time(), "before": None, "most": 10**6, "series": {}}
    began, used = time.monotonic(), processor_seconds()
    reply = subprocess.check_output(
        jobs.command("smartalarmd.features.exchange.reading:read", 120), input=json.dumps(job).encode()
    )
    took = time.monotonic() - began, processor_seconds() - used
    assert len(json.loads(reply)["result"]["alarms"]) == expected
    return took


def main():
    print("| Past events | Coming events | Time | Processor time |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "events.ics")
        for past, coming in ((0, 1), (5000, 0), (4500, 500), (0, 2500), (0, 5000)):
            file.write_text(calendar(past, coming), newline="\r\n")
            seconds, processor = sorted(read(file, coming) for _ in range(RUNS))[RUNS // 2]
            print(f"| {past:,} | {coming:,} | {seconds:.2f} s | {processor:.2f} s |", flush=True)
