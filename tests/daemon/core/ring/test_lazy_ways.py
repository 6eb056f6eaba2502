"""Each test tries a lazy way to end or quieten a ring, on the simulated clock."""

import pytest

from smartalarmd.core.alarms.change import Change
from smartalarmd.core.ring.state import Crash
from smartalarmd.features.errand.cards import CARDS
from smartalarmd.protocol import BadInput, Refused


def ringing(world, **options):
    world.add("7:00", **options)
    world.wait_until("2027-01-05T07:00")


def in_game(world, command, **arguments):
    return world.ask(command, ticket=world.engine.ring.ticket, **arguments)


def fiddle(world, seconds, **move):
    for _ in range(seconds // 5):
        world.wait("5s")
        in_game(world, "played", **move)


def errand(world, **options):
    codes = world.ask("new_card", name="Kitchen")["codes"]
    ringing(world, **{"game": "errand", **options})
    return codes


def place(world):
    return world.ask("ring")["errand"]["place"]


def test_the_awake_check_takes_its_number(world):
    ringing(world, check="1m")
    world.win()
    assert world.ask("ring")["check_code"] is None
    world.wait("1m")
    assert [action for action, _ in world.desired.notification.buttons] == ["play"]
    for lazy in ("", "\n", *(digit * 4 for digit in "0123456789")):
        with pytest.raises(Refused, match="not the number"):
            world.ask("confirm", code=lazy)
    shown = world.ask("ring")["check_code"]
    world.restart()
    world.ask("confirm", code=shown)
    assert world.outcomes == ["won"]


@pytest.mark.parametrize("front", ["window", "terminal"])
def test_moves_that_get_nowhere_stop_counting(world, front):
    ringing(world)
    fiddle(world, 85, front=front)
    assert world.desired.sound.low
    fiddle(world, 105, front=front)
    assert (world.desired.sound.low, world.desired.sound.harsh) == (False, True)
    fiddle(world, 110, front=front)
    assert world.state == "resting"


def test_putting_the_game_aside_ends_the_quiet_at_once(world):
    world.add("+1m")
    world.wait("70s")
    world.move()
    assert world.desired.sound.low
    world.ask("leave")
    assert not world.desired.sound.low


def test_progress_makes_it_low_again_and_a_swap_does_not(world):
    ringing(world)
    fiddle(world, 110)
    in_game(world, "switch")
    fiddle(world, 5)
    assert not world.desired.sound.low
    fiddle(world, 5, is_progress=True)
    fiddle(world, 80)
    assert world.desired.sound.low


@pytest.mark.parametrize("repeat", ["once", "daily"])
@pytest.mark.parametrize("command", ["undo", "unskip"])
def test_an_early_win_is_brought_back_even_in_a_lock(world, repeat, command):
    world.add("7:00", repeat=repeat, lock="24h")
    world.wait_until("2027-01-05T06:00")
    world.ask("early")
    world.win()
    world.restart()
    world.ask(command, alarm=1)
    assert world.outcomes == []
    with pytest.raises(Refused, match="locked"):
        world.ask("undo")
    world.wait("1h")
    assert world.state == "ringing"


def test_an_early_win_whose_time_has_passed_stays_won(world):
    world.add("7:00", repeat="daily")
    world.ask("early")
    world.win()
    world.ask("unskip", alarm=1)
    world.ask("undo")
    world.wait("10h")
    assert "no such ring ahead" in world.ask("undo")["undone"]
    assert (world.rang, world.outcomes) == ([], ["won"])


def test_strict_implies_a_check_and_a_lock_and_says_so(world):
    alarm = world.add("7:00", strict=True)
    assert (alarm["check"], alarm["lock"], len(alarm["notes"])) == ("10m", "8h", 2)
    world.add("8:00")
    alarm = world.edit(2, strict=True, check="2m", lock="off")
    assert (alarm["check"], alarm["lock"], len(alarm["notes"])) == ("2m", None, 2)
    assert world.edit(2, volume=50)["lock"] is None
    with pytest.raises(BadInput, match="needs a game"):
        world.edit(1, game="none")


@pytest.mark.parametrize("rest", ["0s", "5m"])
def test_a_strict_ring_cannot_be_snoozed_or_waited_out(world, rest):
    ringing(world, strict=True, snoozes=5, retries=0, ring="7m", rest=rest)
    with pytest.raises(Refused, match="no snooze"):
        world.ask("snooze")
    world.restart()
    world.wait("174m")
    assert world.state == "ringing"
    world.wait("6m")
    assert world.outcomes == ["missed"]


@pytest.mark.parametrize("won_after", ["168m", "169m", "175m"])
def test_a_check_that_fails_as_the_three_hours_end_brings_one_whole_round(world, won_after):
    ringing(world, strict=True, ring="5m", rest="0s", retries=9)
    world.wait(won_after)
    world.win()
    world.wait("11m")
    assert world.state == "ringing"
    world.wait("299s")
    assert world.state == "ringing"
    world.wait("1s")
    assert world.outcomes == ["missed"]


def test_a_check_that_fails_early_does_not_move_the_three_hours(world):
    ringing(world, strict=True, ring="7m", rest="0s")
    world.wait("1h")
    world.win()
    world.wait("119m")
    assert world.state == "ringing"
    world.wait("1m")
    assert world.outcomes == ["missed"]


def test_the_strict_phrase_comes_late_and_leads_to_the_check(world):
    ringing(world, strict=True)
    phrase = world.engine.ring.phrase
    world.ask("hush")
    world.step_clock(3600)
    world.wait("5m")
    assert (world.ask("ring")["phrase"], len(phrase.split())) == ("", 16)
    with pytest.raises(Refused, match="offered in 1 min"):
        world.ask("stop", phrase=phrase)
    world.wait("1m")
    assert world.ask("stop", phrase=world.ask("ring")["phrase"])["state"] == "checking"
    with pytest.raises(Refused, match="awake check"):
        world.ask("stop", phrase=phrase)
    world.wait("11m")
    assert world.state == "ringing"
    world.ask("stop", phrase=phrase)
    world.wait("10m")
    world.ask("confirm")
    assert world.outcomes == ["stopped"]


@pytest.mark.parametrize("strict_is_first", [True, False])
def test_an_ordinary_alarm_makes_a_strict_one_no_easier(world, strict_is_first):
    strict, easy = {"strict": True}, {"game": "none", "snoozes": 9, "retries": 0, "check": "1s"}
    world.add("7:01", **(easy if strict_is_first else strict))
    ringing(world, **(strict if strict_is_first else easy))
    world.wait("4m")
    view = world.ask("ring")
    assert (view["game"], view["snoozes_left"], view["phrase"]) == ("math", 0, "")
    world.wait("2h")
    assert len(world.ask("ring")["phrase"].split()) == 16
    world.win()
    assert world.ask("ring")["until"] == world.clock.time + 600


def test_an_errand_needs_a_card(world):
    with pytest.raises(Refused, match="alarm card new"):
        world.add("7:00", game="math,errand")


def test_only_the_asked_code_wins_and_guesses_cost_more_and_more(world):
    codes = errand(world, game="errand,math")
    asked = place(world)
    for command in ("won", "switch"):
        with pytest.raises(Refused, match="errand"):
            in_game(world, command)
    other = next(code for where, code in codes.items() if where != asked)
    for wait in (5, 10, 20):
        assert in_game(world, "try_code", code=other) == {"right": False}
        world.restart(down_for=f"{wait - 1}s")
        with pytest.raises(Refused, match="in 1 s"):
            in_game(world, "try_code", code=codes[asked])
        world.wait("1s")
    assert in_game(world, "try_code", code=codes[asked].lower()) == {"right": True}
    assert world.engine.ring.game == "math"


def test_a_code_that_was_fetched_is_of_no_use_after_a_failed_check(world):
    codes, asked = errand(world, difficulty=4, check="1m"), set()
    for _ in range(2):
        while world.state == "ringing":
            asked.add(place(world))
            in_game(world, "try_code", code=codes[place(world)])
        world.wait("2m")
    assert len(asked) == 4


def test_the_foreseen_errand_is_the_one_that_rings(world):
    world.ask("new_card", name="Kitchen")
    world.add("7:00", game="errand")
    world.wait_until("2027-01-05T06:59:58")
    foreseen = world.engine.coming
    world.wait("2s")
    assert foreseen.asks and world.engine.ring == foreseen


def test_there_is_one_walk_and_it_uses_none_of_the_round(world):
    errand(world, retries=0)
    world.wait("4m50s")
    in_game(world, "walk")
    world.wait("80s")
    assert world.desired.sound is None
    world.wait("15s")
    assert world.desired.sound.start <= world.clock.time
    with pytest.raises(Refused, match="has had"):
        in_game(world, "walk")


@pytest.mark.parametrize("way", ["no card", "crashes", "cards gone"])
def test_each_way_round_the_walk_gives_harder_games(world, way):
    errand(world)
    if way == "no card":
        in_game(world, "no_card")
    elif way == "crashes":
        world.engine.apply(Crash())
        world.engine.apply(Crash())
    else:
        world.engine.commit(Change(values={CARDS: ()}))
    assert (len(world.engine.ring.chain), world.engine.ring.difficulty) == (3, 3)
    for _ in range(3):
        world.win()
    assert "replaced the errand" in world.ask("history")[0]["reason"]


@pytest.mark.parametrize("games", [("errand", "math"), ("math", "errand")])
def test_an_alarm_with_a_higher_difficulty_does_not_replace_the_errand(world, games):
    first, second = ({"game": game, "difficulty": 1 if game == "errand" else 2} for game in games)
    errand(world, **first)
    world.add("7:01", **second)
    world.wait("1m")
    world.win()
    assert world.ask("ring")["errand"]


def test_cards_cannot_be_changed_from_the_bed(world):
    errand(world)
    for command, name in (("new_card", "Bed"), ("remove_card", "Kitchen")):
        with pytest.raises(Refused, match="is over"):
            world.ask(command, name=name)
