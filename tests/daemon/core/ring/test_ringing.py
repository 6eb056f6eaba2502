import pytest

from smartalarmd.core.ring.state import Crash
from smartalarmd.options.record import NAMES, Options
from smartalarmd.protocol import Refused


def ringing(world, **options):
    world.add("7:00", **options)
    world.wait_until("2027-01-05T07:00")
    assert world.state == "ringing"


def test_children_are_told_the_instant_ahead_of_time(world):
    world.add("7:00", game="random")
    world.wait_until("2027-01-05T06:59:55")
    assert world.desired.sound is None
    world.wait("1s")
    foreseen = world.engine.coming
    assert world.desired.sound.start == world.clock.instant("2027-01-05T07:00")
    assert world.state == "idle"
    world.wait("4s")
    assert world.engine.ring == foreseen


def test_rounds_rests_and_retries(world):
    ringing(world)
    states = []
    for _ in range(5):
        world.wait("5m")
        states.append(world.state)
    assert states == ["resting", "ringing", "resting", "ringing", "idle"]
    assert world.outcomes == ["missed"]


def test_a_round_waits_for_the_player_but_not_for_ever(world):
    ringing(world, ring="1m")
    for _ in range(8):
        world.wait("20s")
        assert world.state == "ringing"
        world.move()
    world.wait("20s")
    assert world.state == "resting"


@pytest.mark.parametrize(("front", "seconds"), [("window", 8), ("terminal", 30)])
def test_how_long_a_move_keeps_it_low(world, front, seconds):
    ringing(world)
    world.move(front)
    world.wait(f"{seconds - 1}s")
    assert world.desired.sound.low
    world.wait("1s")
    assert not world.desired.sound.low


@pytest.mark.parametrize(("escalate", "is_harsh"), [("1m", True), ("off", False)])
def test_escalation_counts_from_the_last_input(world, escalate, is_harsh):
    ringing(world, escalate=escalate)
    world.wait("50s")
    world.move()
    world.wait("59s")
    assert not world.desired.sound.harsh
    world.wait("1s")
    assert world.desired.sound.harsh == is_harsh


def test_a_hush_lasts_a_minute_and_uses_none_of_the_round(world):
    ringing(world, retries=0)
    world.wait("4m50s")
    world.ask("hush")
    world.restart(down_for="30s")
    assert world.desired.sound is None
    world.wait("35s")
    assert world.desired.sound.start <= world.clock.time
    with pytest.raises(Refused):
        world.ask("hush")


def test_a_stale_ticket_wins_nothing(world):
    ringing(world, game="math,wordle")
    ticket = world.engine.ring.ticket
    world.win()
    with pytest.raises(Refused, match="no longer"):
        world.ask("won", ticket=ticket)
    assert (world.state, world.engine.ring.game) == ("ringing", "wordle")


def test_a_game_that_crashes_twice_gives_way_to_math(world):
    ringing(world, game="flappy,wordle")
    world.engine.apply(Crash())
    assert world.engine.ring.game == "flappy"
    world.engine.apply(Crash())
    assert world.engine.ring.chain == ("math", "wordle")


def test_switching_takes_90_seconds_of_play_and_keeps_the_difficulty(world):
    ringing(world, difficulty=4)
    world.wait("2m")
    world.move()
    world.wait("89s")
    with pytest.raises(Refused):
        world.ask("switch", ticket=world.engine.ring.ticket)
    world.wait("1s")
    world.ask("switch", ticket=world.engine.ring.ticket, among=["math", "wordle"])
    assert (world.engine.ring.game, world.engine.ring.difficulty) == ("wordle", 4)


def test_random_is_never_yesterdays_game(world):
    world.add("7:00", repeat="daily", game="random")
    games = []
    for day in range(5, 25):
        world.wait_until(f"2027-01-{day:02}T07:00")
        games.append(world.engine.ring.game)
        world.win()
    assert all(today != yesterday for today, yesterday in zip(games[1:], games, strict=False))


@pytest.mark.parametrize("phase", ["ringing", "snoozed", "resting", "checking"])
@pytest.mark.parametrize("command", ["off", "toggle", "delete", "edit", "move", "skip", "pause", "may_stop"])
def test_guards_hold_until_the_ring_is_over(world, phase, command):
    ringing(world, repeat="daily", check="5m")
    reach = {
        "snoozed": lambda: world.ask("snooze"),
        "resting": lambda: world.wait("6m"),
        "checking": world.win,
    }
    reach.get(phase, lambda: None)()
    assert world.state == phase
    with pytest.raises(Refused, match="alarm dismiss"):
        world.ask(command, alarm=1, when="9:00", until="fri")


def test_a_lock_allows_five_minutes_of_correction_and_nothing_renews_them(world):
    world.add("7:00", repeat="daily", lock="10h")
    world.wait("4m")
    world.edit(1, "7:05")
    world.wait("5m")
    world.ask("name", alarm=1, name="Work")
    world.ask("on", alarm=1)
    world.ask("resume", alarm=1)
    for command in ("off", "delete", "skip", "pause", "edit", "move", "may_stop"):
        with pytest.raises(Refused, match=r"locked.*dismiss --early"):
            world.ask(command, alarm=1, when="9:00", until="fri")
    world.step_clock(-600)
    with pytest.raises(Refused, match="locked"):
        world.ask("off", alarm=1)


def test_setting_the_clock_back_does_not_reopen_the_correction_time(world):
    world.add("7:00", lock="10h")
    world.wait("1h")
    world.set_clock("2027-01-04T22:01")
    with pytest.raises(Refused, match="locked"):
        world.ask("off", alarm=1)


def test_an_early_win_uses_up_a_locked_one_off(world):
    world.add("7:00", lock="10h")
    world.wait_until("2027-01-05T06:00")
    world.ask("early")
    assert (world.state, world.desired.sound) == ("idle", None)
    world.win()
    world.wait("2h")
    assert (world.rang, world.outcomes, world.ask("list")[0]["enabled"]) == ([], ["won"], False)


def test_an_early_game_that_is_not_won_changes_nothing(world):
    world.add("7:00")
    world.ask("early")
    ticket = world.engine.ring.ticket
    world.wait_until("2027-01-05T07:00")
    assert world.state == "ringing"
    with pytest.raises(Refused):
        world.ask("won", ticket=ticket)


@pytest.mark.parametrize("seconds", [3600, -3600, 86400 * 400])
def test_setting_the_clock_does_not_end_or_stretch_a_ring(world, seconds):
    ringing(world, retries=0)
    world.step_clock(seconds)
    world.wait("4m59s")
    assert world.state == "ringing"
    world.wait("1s")
    assert world.state == "idle"


def may_switch(world):
    return world.ask("ring")["switch_at"] <= world.clock.time


# What starts each span, its length in seconds, and what shows that it is over.
DEADLINES = {
    "round": (lambda world: None, 300, lambda world: world.state == "resting"),
    "rest": (lambda world: world.wait("5m"), 300, lambda world: world.state == "ringing"),
    "snooze": (lambda world: world.ask("snooze"), 300, lambda world: world.state == "ringing"),
    "hush": (lambda world: world.ask("hush"), 60, lambda world: not world.ask("status")["silent"]),
    "check": (lambda world: world.win(), 600, lambda world: world.ask("ring")["phase"] == "asking"),
    "answer": (lambda world: (world.win(), world.wait("10m")), 60, lambda world: world.state == "ringing"),
    "escalation": (lambda world: None, 60, lambda world: world.desired.sound.harsh),
    "escalation after a move": (
        lambda world: (world.wait("30s"), world.move()),
        60,
        lambda world: world.desired.sound.harsh,
    ),
    "low sound": (lambda world: world.move(), 8, lambda world: not world.desired.sound.low),
    "switch": (lambda world: world.move(), 90, may_switch),
}


@pytest.mark.parametrize("step", [3 * 3600, 20, -20, -3600])
@pytest.mark.parametrize("deadline", DEADLINES)
def test_each_deadline_moves_with_a_step_of_the_clock(world, deadline, step):
    begin, seconds, is_over = DEADLINES[deadline]
    ringing(world, check="10m")
    begin(world)
    world.wait("3s")
    world.step_clock(step)
    world.wait(f"{seconds - 4}s")
    assert not is_over(world)
    world.wait("1s")
    assert is_over(world)


@pytest.mark.parametrize("step", [3600, -3600])
def test_a_deadline_that_has_moved_survives_a_restart(world, step):
    ringing(world)
    world.ask("snooze")
    world.wait("1m")
    world.step_clock(step)
    world.restart(down_for="3m59s")
    assert world.state == "snoozed"
    world.wait("1s")
    assert world.state == "ringing"


def test_the_check_cannot_be_answered_before_it_is_asked(world):
    ringing(world, check="10m")
    world.win()
    with pytest.raises(Refused):
        world.ask("confirm")
    world.wait("10m59s")
    assert world.state == "checking"
    world.wait("1s")
    assert world.state == "ringing"


def test_a_join_takes_the_harder_game_and_records_each(world):
    world.add("7:02", game="wordle", difficulty=4)
    world.add("7:03", game="flappy", difficulty=1, ring="1s", retries=0, volume=1)
    ringing(world)
    world.wait("4m")
    ring = world.engine.ring
    assert (ring.game, ring.difficulty, ring.phase, world.desired.sound.volume) == (
        "wordle",
        4,
        "ringing",
        80,
    )
    world.win()
    assert world.outcomes == ["won"] * 3


STRICT_AND_LAX = {
    "volume": (90, 30),
    "fade": (5, 40),
    "escalate": (10, 50),
    "snoozes": (1, 4),
    "snooze": (60, 600),
    "ring": (900, 120),
    "rest": (30, 400),
    "retries": (5, 1),
    "check": (120, 700),
}


@pytest.mark.parametrize("first_is_stricter", [True, False])
@pytest.mark.parametrize(
    ("name", "strict", "lax"),
    [*((name, *pair) for name, pair in STRICT_AND_LAX.items()), ("escalate", 0, None), ("check", 120, None)],
)
def test_a_join_takes_the_stricter_of_each_option(world, name, strict, lax, first_is_stricter):
    def typed(value):
        return "off" if value is None else value if name in ("volume", "snoozes", "retries") else f"{value}s"

    first, second = (strict, lax) if first_is_stricter else (lax, strict)
    world.add("7:01", **{name: typed(second)})
    ringing(world, **{name: typed(first)})
    world.wait("1m")
    assert world.engine.ring.options == Options(**{name: strict})


def test_every_option_has_a_rule_for_a_join():
    """A new option fails here until it is given one."""
    of_the_game, not_of_a_ring = {"game", "difficulty"}, {"zone", "lock", "skip_holidays", "phone", "dawn"}
    none_stricter = {"sound", "output", "deck"}
    assert set(NAMES) == STRICT_AND_LAX.keys() | of_the_game | not_of_a_ring | none_stricter | {
        "strict",
        "speak",
    }


@pytest.mark.parametrize(("first", "second", "left"), [(5, 1, 1), (2, 5, 1), (5, 0, 0)])
def test_a_join_leaves_the_fewer_snoozes_of_those_that_are_unused(world, first, second, left):
    world.add("7:01", snoozes=second)
    ringing(world, snoozes=first)
    world.ask("snooze")
    world.wait("1m")
    assert (world.state, world.ask("ring")["snoozes_left"]) == ("ringing", left)


def test_a_join_begins_the_longer_round_and_all_the_retries_afresh(world):
    world.add("7:11", ring="1m", retries=0)
    ringing(world, retries=1)
    world.wait_until("2027-01-05T07:15:59")
    assert world.state == "ringing"
    world.wait("1s")
    assert world.state == "resting"


def test_an_alarm_due_in_a_hush_sounds_on_time(world):
    world.add("7:00:30")
    ringing(world)
    world.ask("hush")
    world.wait("29s")
    assert world.desired.sound.start == world.clock.instant("2027-01-05T07:00:30")


def test_ending_a_ring_never_touches_the_next_days(world):
    ringing(world, repeat="daily")
    world.ask("stop", phrase=world.engine.ring.phrase.upper())
    assert (world.outcomes, world.coming(1)) == (["stopped"], ["2027-01-06T07:00"])


def test_a_harder_alarm_does_not_shorten_a_chain(world):
    world.add("7:01", difficulty=3)
    ringing(world, game="wordle,flappy,wordle")
    world.wait("1m")
    assert (world.engine.ring.chain, world.engine.ring.difficulty) == (("math", "flappy", "wordle"), 3)


def test_changing_its_days_does_not_forget_that_it_has_rung(world):
    ringing(world, repeat="daily")
    world.win()
    world.edit(1, repeat="weekdays")
    world.fly_to("Europe/London")
    assert world.coming(1) == ["2027-01-06T07:00"]


def test_a_preview_ends_by_itself_and_gives_way_to_a_ring(world):
    world.add("in 1m", sound="beeps")
    world.ask("preview", options={"sound": "chimes"}, seconds=10)
    assert (world.desired.sound.source, world.desired.window) == ("chimes", False)
    world.wait("10s")
    assert world.desired.sound is None
    world.ask("preview", options={"sound": "chimes"}, seconds=600)
    world.wait("50s")
    assert world.desired.sound.source == "beeps"
    with pytest.raises(Refused, match="until the ring is over"):
        world.ask("preview")
    world.win()
    assert world.desired.sound is None


def test_an_alarm_that_speaks_does_so_when_it_joins(world):
    world.add("7:00")
    world.add("7:01", speak=True)
    world.wait_until("2027-01-05T07:01")
    assert world.engine.ring.options.speak
