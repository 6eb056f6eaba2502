import os
from unittest import mock

import pytest

from smartalarm_home.paper import making
from smartalarmd import client
from smartalarmd.protocol import Refused
from tests.harness import wait_for
from tests.home import tour as home_tour


def test_a_card_exists_only_once_its_codes_have_been_handed_over(user):
    mine = user.write("mine.pdf", "mine")
    user.alarm("card", "new", "Hall", "--output", mine, expect=1, saying="exists already")
    user.alarm("card", "new", "Hall", "--output", "no/card.pdf", expect=1, saying="cannot be written")
    user.run("sh", "-c", "alarm card new Hall >&-", expect=1)
    assert (mine.read_text(), user.json("card", "list")) == ("mine", [])

    card = user.json("card", "new", "台所 Küche", "--output", "card.pdf")
    assert (card["name"], len(card["codes"])) == ("台所 Küche", 100)
    assert (user.home / "card.pdf").read_bytes().startswith(b"%PDF")
    user.alarm("card", "new", "Hall", "--small", saying="D5 ")
    assert [one["places"] for one in user.json("card", "list")] == [100, 20]
    user.alarm("card", "remove", "hall", saying="Removed the card Hall.")


def test_the_file_of_a_refused_card_is_taken_away(tmp_path):
    with pytest.raises(Refused, match="locked"):
        making.save(tmp_path / "card.pdf", b"%PDF", mock.Mock(side_effect=Refused("It is locked.")))
    assert not (tmp_path / "card.pdf").exists()


def test_the_home_window_makes_and_removes_cards(user):
    user.start_daemon()
    with mock.patch.dict(os.environ, user.env, clear=True), home_tour.home_screen() as screen:

        def click(*names):
            for name in names:
                wait_for(lambda n=name: screen.tick(0) or n in [c.name for c in screen.page.controls()], name)
                home_tour.click(screen, name)

        def says(text):
            wait_for(lambda: screen.tick(0) or text in screen.title, text)

        click("new", "game")
        wait_for(lambda: screen.tick(0) or any("no card" in c.help for c in screen.page.controls()), "help")
        click("game errand", "save")
        says("Saved as ~/Kitchen card.pdf")
        assert (user.home / "Kitchen card.pdf").read_bytes().startswith(b"%PDF")
        click("confirm", "confirm")
        says("Set.")
        assert user.ask("list")[0]["game"] == "errand"

        click("cards", "remove Kitchen", "remove")
        says("harder games instead")
        click("confirm", "small")
        says("Copy this")
        assert user.ask("cards") == []
        click("confirm")
        says("Made the card")
        assert [card["places"] for card in user.ask("cards")] == [20]

        user.alarm("edit", "1", "--game", "math")
        with client.Connection() as player:
            player.call("won", ticket=player.call("early")["ticket"])
        screen.pages.show_list()
        click("alarm 1", "unskip")
        says("It is back. It rings")
