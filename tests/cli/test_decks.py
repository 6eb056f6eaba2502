"""A deck, from its file to a ring in the terminal."""

from tests.harness.decks import CSV, WORDS
from tests.harness.terminal import Terminal


def test_a_deck_is_added_asked_from_and_gives_way_to_math(linux, user, spare_workers):
    user.configure('interface = "terminal"')
    user.alarm("add", "7:00", "--game", "quiz", expect=1, saying="alarm deck add")
    user.alarm(
        "deck", "add", user.write("words.csv", CSV), "--name", "Spanish", saying="the dog  →  el perro"
    )
    user.alarm("deck", "add", "words.csv", "--name", "spanish", expect=1, saying="--replace")
    user.alarm("add", "7:00", "--deck", "French", expect=2, saying="The decks are Spanish.")
    user.add("+1s", "--game", "quiz", "--deck", "spanish")
    assert [(one["name"], one["cards"], one["alarms"]) for one in user.json("deck", "list")] == [
        ("Spanish", 8, [1])
    ]
    user.wait_until("ringing")
    user.alarm("deck", "remove", "Spanish", expect=1, saying="An alarm asks from this deck")
    terminal = Terminal(user, "dismiss", "--terminal")
    for number in range(1, 6):
        question = terminal.expect(f"Smart Alarm: Quiz {number} of 5: ").partition("of 5: ")[2].strip()
        terminal.send(WORDS[question].split(";")[0])
    user.wait_for_outcomes(["won"])

    user.add("+3s", "--game", "quiz")
    user.alarm("deck", "remove", "Spanish", saying="will ring with Math instead")
    user.wait_until("ringing")
    assert user.ask("ring")["game"] == "math"
