from datetime import date, timedelta

from smartalarmd.storage import settings
from tests.home import tour


def test_a_range_is_picked_on_the_calendar_to_pause_or_to_mark(afternoon, user, visitor):
    user.ask("add", when="7:00", repeat="daily", options={"skip_holidays": True})
    visitor.press("Days off")
    visitor.find("Days$", tour.QWidget).setFocus()
    visitor.key("Right", "Return", "Right", "Right", "Return")
    visitor.press("Pause all")
    visitor.read("Paused from")
    after = str(date.today() + timedelta(4))
    assert user.status()["next"].startswith(after)
    visitor.press("Cancel", "Mark as days off")
    visitor.read("Marked as days off")
    assert user.status()["next"].startswith(after) and user.ask("list")[0]["pauses"] == []


def test_skipping_days_off_with_none_set_asks_for_the_place(user, visitor):
    visitor.press("New alarm", "More options", "Skip days off")
    visitor.settle()
    visitor.fill("Search", "bavaria")
    visitor.press("Choose")
    visitor.settle()
    assert visitor.find("Skip days off").isChecked() and settings.load().holidays == ("Bayern (DE-BY)",)
    visitor.press("Done", "Back", "Days off")
    visitor.read("Epiphany")
