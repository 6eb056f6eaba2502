from smartalarm_games.game import Pick
from smartalarm_games.window.clicks import Clicks


def test_a_double_click_presses_one_button_twice_but_never_the_next_pages():
    clicks = Clicks()
    presses = [(0, "plus"), (0.15, "plus"), (1, "save"), (1.15, "install"), (2, "install")]
    assert [name for at, name in presses if clicks.is_stray(at, (5, 5), Pick(name))] == ["install"]
