from datetime import date, timedelta

from tests.harness.small_rota import ROTA, rings_at
from tests.home import tour


def test_a_calendar_is_followed_and_says_how_old_it_is_when_it_fails(afternoon, user, visitor):
    rota = user.write("rota.ics", "Sign in")
    visitor.press("Follow a calendar")
    tour.QApplication.clipboard().setText("my password")
    visitor.press("Paste")
    assert "password" not in visitor.window.windowTitle() and visitor.window.models.home.is_bad_news
    visitor.press("A file")
    visitor.choose_path(rota)
    visitor.read("is not an iCalendar file")
    rota.write_text(ROTA)
    visitor.press("Read it", "Only events that start")
    visitor.fill("Only events", "6am to 8am")
    visitor.press("Done", "With no rule, it rings: more", "Follow$")
    visitor.read("Following rota.")
    assert rings_at(user.ask("calendars")[0]) == ["05:15"] * 2

    visitor.press(r"\S+ rota\.", "Shifts and rules", "Game and sound", "Difficulty: more", "Done", "Save")
    visitor.read("Saved.")
    assert (user.ask("list")[0]["difficulty"], user.ask("calendars")[0]["between"]) == (3, "06:00-08:00")
    rota.unlink()
    visitor.press("Read it now")
    visitor.read("Cannot be read. Data is under a minute old")
    visitor.press("Remove")
    visitor.read("Removed: rota.")
    assert user.ask("list") == []


def test_a_sheet_asks_who_you_are_and_no_ring_is_a_warning(afternoon, user, visitor):
    days = ",".join(str(date.today() + timedelta(ahead)) for ahead in (2, 3, 4))
    visitor.press("Follow a calendar")
    visitor.fill("Address", str(user.write("ward.csv", f"Name,{days}\nKim,L,L,L\nSam,E,off,E")))
    visitor.press("Read it", "Who are you")
    visitor.fill("Search", "sam")
    visitor.press("Choose")
    assert "it is a day off" in visitor.read("With these choices, it gives no ring")
    visitor.press("Follow$")
    assert (
        "Following" not in visitor.read("the calendar gives no ring")
        and visitor.window.models.home.is_bad_news
    )
    visitor.press(r"\S+ ward\.", "Shifts and rules", r"E  \(2", "At a time", "−1 h", "Done")
    assert visitor.read("The next two weeks").count("05:00") >= 3
    visitor.press("Save")
    visitor.read("Saved.")
    assert rings_at(user.ask("calendars")[0]) == ["05:00"] * 2
