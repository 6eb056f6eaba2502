from tests.home import tour  # noqa: F401


def test_cards_are_made_and_removed(afternoon, user, visitor):
    visitor.press("New alarm", "Game:", "Errand", "Save a PDF")
    visitor.read("Saved as ~/Kitchen card.pdf")
    assert (user.home / "Kitchen card.pdf").read_bytes().startswith(b"%PDF")
    visitor.press("Done", "Set Alarm")
    visitor.read("Set.")
    assert user.ask("list")[0]["game"] == "errand"

    visitor.press("Cards", "Remove the card Kitchen", "Remove it")
    visitor.read("harder games instead")
    visitor.press("New card", "Copy a small")
    visitor.read("Copy this")
    assert user.ask("cards") == []
    visitor.press("I have copied")
    visitor.read("Made the card")
    assert [card["places"] for card in user.ask("cards")] == [20]
