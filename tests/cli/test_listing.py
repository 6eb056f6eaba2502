"""How `list` and `show` lay things out."""

from smartalarm_cli import columns


def names_in(listing):
    return [line.split()[1] for line in listing.splitlines()[1:] if line[0].isdigit()]


def test_list_fits_80_columns_in_the_order_of_ringing_and_show_has_the_rest(user):
    user.ask(
        "add", when="in 3d", name="Late " + "早" * 150, options={"game": "math,wordle,tetris,snake,words"}
    )
    user.ask("add", when="in 1h", name="Off")
    zone = "America/Argentina/ComodRivadavia"
    user.ask("add", when="in 2h", name="Soon " + "x" * 150, repeat="daily", options={"zone": zone})
    user.ask("skip", alarm=3)
    user.ask("off", alarm=2)
    listing = user.alarm("list").stdout
    assert names_in(listing) == ["Soon", "Late", "Off"]
    assert max(len(line) + line.count("早") for line in listing.splitlines()) <= 80
    assert zone in listing and "skipped by you" in " ".join(listing.split())
    listed = user.json("list")
    assert [alarm["id"] for alarm in listed] == [alarm["id"] for alarm in user.ask("list")]
    assert user.json("show", "off") == next(alarm for alarm in listed if alarm["id"] == 2)
    shown = " ".join(user.alarm("show", "1").stdout.split())
    for part in ("早" * 150, "game math,wordle,tetris,snake,words", "snooze 5m", "skip-holidays off"):
        assert part in shown


def test_a_note_wraps_by_columns_and_loses_nothing():
    assert columns.wrapped("a " + "早" * 50, 4) == ["    a", "    " + "早" * 38, "    " + "早" * 12]
