from pathlib import Path
from random import Random

import pytest

from smartalarmd.features.errand import cards
from smartalarmd.features.errand.cards import CARDS
from smartalarmd.protocol import BadInput, Refused
from smartalarmd.server import receipts


def made(name, size="small"):
    rng = Random(name)
    codes = cards.new_codes(size, rng)
    return cards.new_card(name, codes, 0, rng), codes


def names(world):
    return [card["name"] for card in world.ask("cards")]


def test_only_a_places_own_code_is_right_however_it_is_typed():
    card, codes = made("Kitchen", "full")
    assert len(set(codes.values())) == 100
    assert not set("".join(codes.values())) & set("0OQ1IL2Z5S6G8BUV")
    wide = "".join(chr(ord(char) + 0xFEE0) for char in codes["B7"])
    for typed in (codes["B7"].lower(), " ".join(codes["B7"]), wide):
        assert cards.is_right((card,), "Kitchen", "B7", typed)
    assert [place for place in codes if cards.is_right((card,), "Kitchen", place, codes["B7"])] == ["B7"]
    assert not cards.is_right((card,), "Hall", "B7", codes["B7"])
    assert not cards.is_right((card,), "Kitchen", "B7", "\ud800")


@pytest.mark.parametrize(("difficulty", "count"), [(2, 1), (4, 2), (5, 3)])
def test_no_place_is_asked_twice_until_all_have_been(difficulty, count):
    stored, rng, asked = (made("Kitchen")[0],), Random(1), []
    while len(asked) < 60:
        drawn = cards.draw(stored, difficulty, rng)
        assert len(set(drawn)) == count
        stored = cards.mark_asked(stored, drawn)
        asked += drawn
    assert [len(set(asked[start : start + 20])) for start in (0, 20, 40)] == [20, 20, 20]


def test_several_codes_go_to_several_cards():
    drawn = cards.draw((made("Kitchen")[0], made("Hall")[0]), 4, Random(1))
    assert {name for name, _ in drawn} == {"Kitchen", "Hall"}
    assert cards.draw((), 4, Random(1)) == ()


def test_the_codes_are_stored_nowhere_and_a_retry_does_not_get_them(world):
    codes = world.ask("new_card", name="Kitchen", token="once")["codes"]
    world.restart()
    kept = Path(world.path).read_bytes().decode("latin-1")
    kept += str([one.reply for one in map(world.engine.recall, receipts._SLOTS) if one.key])
    assert "Kitchen" in kept
    assert not [code for code in codes.values() if code in kept and not code.isdigit()]
    assert cards.is_right(world.engine.recall(CARDS), "Kitchen", "B7", codes["B7"])
    with pytest.raises(Refused, match="cannot be given again"):
        world.ask("new_card", name="Kitchen", token="once")


def test_a_dry_run_becomes_a_card_only_when_its_codes_come_back(world):
    codes = world.ask("new_card", name="Kitchen", dry_run=True)["codes"]
    assert names(world) == []
    for bad in ({}, dict.fromkeys(codes, codes["A1"]), codes | {"A1": []}):
        with pytest.raises(BadInput):
            world.ask("new_card", name="Kitchen", codes=bad)
    for _ in range(2):
        world.ask("new_card", name="Kitchen", codes=codes, token="again")
    assert names(world) == ["Kitchen"]


def test_a_card_is_replaced_only_on_request(world):
    old = world.ask("new_card", name="Kitchen")["codes"]
    with pytest.raises(Refused, match="already a card"):
        world.ask("new_card", name="kitchen")
    world.ask("new_card", name="kitchen", replace=True)
    assert names(world) == ["kitchen"]
    assert not cards.is_right(world.engine.recall(CARDS), "kitchen", "B7", old["B7"])


@pytest.mark.parametrize(("lock", "time"), [("8h", "06:00"), ("off", "06:31")])
def test_no_card_is_made_replaced_or_removed_from_bed(world, lock, time):
    world.ask("new_card", name="Kitchen")
    world.add("6:30", game="math,errand", lock=lock)
    world.wait_until(f"2027-01-05T{time}")
    for verb, arguments in (
        ("new_card", {"name": "Bed"}),
        ("new_card", {"name": "Kitchen", "replace": True}),
        ("remove_card", {"name": "Kitchen"}),
    ):
        with pytest.raises(Refused, match="errand"):
            world.ask(verb, **arguments)
    assert names(world) == ["Kitchen"]


def test_removing_a_card_says_what_will_ring_instead(world):
    for name in ("Kitchen", "Hall"):
        world.ask("new_card", name=name)
    world.add("6:30", game="errand")
    world.add("7:30", game="math")
    assert world.ask("cards")[0]["alarms"] == [1]
    [note] = world.ask("remove_card", name="hall")["notes"]
    assert "a code from Kitchen instead" in note
    [note] = world.ask("remove_card", name="Kitchen")["notes"]
    assert "harder games instead" in note
