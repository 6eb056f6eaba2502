import pygame
import pytest

from smartalarm_games import registry
from smartalarm_games.game import Key, Pick, Setup, Text
from smartalarm_games.window import theme, widgets
from smartalarm_games.window.canvas import Canvas
from smartalarm_games.window.free_play import FreePlay
from smartalarm_games.window.geometry import Box
from smartalarm_games.window.screen import Home, Quit
from smartalarm_games.window.shell import NoDisplay, Shell
from tests.games import bots
from tests.games.drawing import SMALL, NotingCanvas, click

WORDLE = registry.load("wordle")


@pytest.mark.parametrize("driver", ["dummy", "offscreen", "no such driver"])
def test_an_invisible_window_is_refused(monkeypatch, driver):
    monkeypatch.setenv("SDL_VIDEODRIVER", driver)
    with pytest.raises(NoDisplay, match="cannot open a window"):
        Shell()


def test_the_logical_space_is_centred_in_the_window():
    canvas = Canvas(pygame.Surface((3840, 1600)))
    assert canvas.to_pixels((0, 0)) == (640, 0)
    assert canvas.to_logical((3200, 1600)) == (1280, 800)


def test_a_box_has_smooth_round_corners():
    canvas = Canvas(pygame.Surface((1280, 800)))
    canvas.box(Box(0, 0, 100, 100), theme.TEXT, radius=30)
    assert canvas.surface.get_at((0, 0))[:3] == theme.BACKGROUND
    assert {canvas.surface.get_at(point)[:3] for point in [(50, 0), (0, 50), (50, 50), (99, 50)]} == {
        theme.TEXT
    }
    assert len({canvas.surface.get_at((x, 3)).r for x in range(30)}) > 2


@pytest.mark.parametrize("box", [(5, 5, 1, 1), (5, 5, 9, 1), (5, 5, 1, 9), (-4, -4, 200, 200), (5, 5, 0, 9)])
def test_a_square_box_covers_exactly_its_pixels(box):
    canvas, expected = (Canvas(pygame.Surface((1280, 800))) for _ in range(2))
    canvas.box(Box(*box), theme.TEXT, radius=0)
    expected.surface.fill(theme.TEXT, expected.surface.get_rect().clip(box))
    assert canvas.surface.get_buffer().raw == expected.surface.get_buffer().raw


@pytest.mark.parametrize("text", ["", "\0", "two\nlines", "\u0301", "\ud800", "word " * 2000], ids=len)
def test_any_text_stays_within_its_width(text):
    assert Canvas(pygame.Surface(SMALL)).text(text, (640, 400), max_width=200).width <= 200


def test_the_text_check_notices_clipped_and_shortened_text():
    canvas = NotingCanvas(SMALL)
    canvas.text("edge", (1275, 400))
    canvas.text("far too long", (640, 400), 50, max_width=60)
    assert canvas.faults == ["'edge' is clipped", "'far too long' is cut short"]


def test_a_crowded_footer_fits_and_is_clickable_until_veiled():
    canvas = NotingCanvas(SMALL)
    widgets.footer(canvas, [(f"F{number}", f"Some long action {number}", str(number)) for number in range(6)])
    assert all(theme.FOOTER.x <= box.x and box.right <= theme.FOOTER.right for _, box in canvas.texts)
    assert canvas.pick(place := canvas.find("F4")) == Pick("4")
    canvas.veil()
    assert canvas.pick(place) is None


def test_free_play_saves_only_changes():
    saves = []
    screen = FreePlay(WORDLE, Setup(saved={"coins": 25}), saves.append)
    for key in "a?b":
        screen.handle(Text(key))
        screen.tick(1)
    assert [saved["coins"] for saved in saves] == [15]


def test_h_is_a_letter_during_a_round_and_goes_home_after_it():
    screen = FreePlay(WORDLE, Setup(), lambda _: None)
    screen.handle(Text("h"))
    assert (screen.result, screen.game.typed) == (None, "H")
    screen.handle(Key("backspace"))
    bots.win("wordle", screen.game)
    screen.tick(2)
    screen.handle(Text("h"))
    assert screen.result == Home()


@pytest.mark.parametrize(("game", "key"), [("wordle", Key("f1")), ("tetris", Text("h"))])
def test_there_is_a_way_home_in_mid_round(game, key):
    screen = FreePlay(registry.load(game), Setup(), lambda _: None)
    screen.handle(key)
    assert screen.result == Home()


@pytest.mark.parametrize(
    "leave",
    [FreePlay.close, lambda screen: screen.handle(Key("escape")), lambda screen: click(screen, "Close")],
)
def test_free_play_closes(leave):
    screen = FreePlay(WORDLE, Setup(), lambda _: None)
    leave(screen)
    assert screen.result == Quit()
