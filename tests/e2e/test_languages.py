"""An evening and a morning in each language, and a quiz in another script."""

from datetime import datetime, timedelta

import pytest

from smartalarm_games.catalog import dictionary
from smartalarmd.messages import language
from smartalarmd.messages.language import tr
from tests.games.bots import wordle
from tests.harness import wait_for


@pytest.mark.long
@pytest.mark.parametrize(
    ("locale", "phrase"),
    [("de_DE", "morgen um halb 8"), ("es_ES", "mañana a las 7 y media"), ("fr_FR", "demain à 7h30")],
)
def test_an_alarm_is_set_by_a_phrase_and_its_wordle_is_won(
    user, afternoon, screen, monkeypatch, locale, phrase
):
    user.run("setxkbmap", locale[:2])  # xdotool cannot reliably type a letter that has no key.
    user.start_daemon()  # It has a locale of its own, as a service does.
    added = user.json("add", phrase, "--game", "wordle", env={"LANG": f"{locale}.UTF-8"})
    assert added["next"].startswith(f"{datetime.now() + timedelta(1):%F}T07:30")
    afternoon.skip_to(datetime.fromisoformat(added["next"]).timestamp() - 1)

    monkeypatch.setattr(language, "system", locale)
    screen.wait_for_notice(tr("Smart Alarm: time to wake up"))
    solver, is_lost = wordle.Solver(), tr("Wordle lost: the word was {word}", word="")
    screen.wait_for_title("Wordle")
    while user.status()["state"] == "ringing" and "Wordle" in (title := screen.focused_title()):
        if is_lost in title:
            screen.key("space")
            wait_for(lambda: is_lost not in screen.focused_title())
            solver = wordle.Solver()
        elif any(tr("Wordle won on try {number}", number=number) in title for number in range(1, 9)):
            break
        else:
            solver.learn(title)
        guess = solver.guess()
        assert guess.upper() in dictionary.accepted(5)
        screen.enter(guess.lower())
    user.wait_for_outcomes(["won"])
    assert user.ask("history")[0]["reason"] == "the game was won"


def test_the_quiz_takes_the_letters_of_any_script(user, screen):
    user.alarm("deck", "add", user.write("words.csv", "water,вода\nwash,стирать was\n"))
    user.run("setxkbmap", "us,ru")
    user.add("+1s", "--game", "quiz", "--difficulty", "1")
    for number in (1, 2, 3):
        title = screen.wait_for_title(f"^Smart Alarm: Quiz {number} of 3: ")
        screen.enter("вода" if title.endswith("water") else "стирать was")
    user.wait_for_outcomes(["won"])
