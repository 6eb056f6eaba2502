from tests.harness.small_rota import ROTA, rings_at
from tests.home import tour


def test_a_calendar_is_followed_and_says_how_old_it_is_when_it_fails(afternoon, user, visitor):
    rota = user.write("rota.ics", "Sign in")
    visitor.press("Follow a calendar")
    tour.QApplication.clipboard().setText("my password")
    visitor.press("Paste", "Follow$")
    assert "password" not in visitor.window.windowTitle() and visitor.window.models.home.is_bad_news
    visitor.press("A file")
    visitor.choose_path(rota)
    visitor.press("Only events that start")
    visitor.fill("Only events", "6am to 8am")
    visitor.press("Done", "For each event: more", "Follow$")
    visitor.read("was not added")
    rota.write_text(ROTA)
    visitor.press("Follow$")
    visitor.read("Following rota.")
    assert rings_at(user.ask("calendars")[0]) == ["05:15"] * 2

    visitor.press("Game and sound", "Difficulty: more", "Save")
    visitor.read("Saved.")
    assert user.ask("list")[0]["difficulty"] == 3
    rota.unlink()
    visitor.press("Read it now")
    visitor.read("Cannot be read. Data is under a minute old")
    visitor.press("Remove")
    visitor.read("Removed: rota.")
    assert user.ask("list") == []
