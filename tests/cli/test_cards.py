from unittest import mock

import pytest

from smartalarm_home.paper import making
from smartalarmd.protocol import Refused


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
