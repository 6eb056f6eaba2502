"""The gallery: Spot's figures, whole and unflawed. It cannot be won."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from smartalarm_games.catalog.common.declare import lazy_view
from smartalarm_games.catalog.spot import circles, tilings
from smartalarm_games.catalog.spot.pieces import Figure, fitted, scaled
from smartalarm_games.game import GameInfo, Input, Outcome, Pick, Progress, Setup, pressed
from smartalarmd.messages.language import _, tr, translate

SIDE = 508
ZOOM = 1.1
TURNS = {"left": -1, "right": 1}
RESIZES = {"down": -1, "up": 1}


class Exhibit(NamedTuple):
    """One figure of the gallery. `build` and `describe` take a size from `sizes`."""

    name: str
    build: Callable[[int], Figure]
    describe: Callable[[int], str]
    sizes: range = range(1)
    first_size: int = 0
    # These label the buttons for Down and Up.
    resize_labels: tuple[str, ...] = ()


EXHIBITS = (
    Exhibit(
        _("Buttons"),
        lambda size: fitted(circles.buttons(size, size), SIDE, SIDE),
        lambda size: tr("{size} by {size}. Each circle has two thirds of the radius of the last.", size=size),
        range(1, 51),
        10,
        (_("Fewer"), _("More")),
    ),
    Exhibit(
        _("Spiral"),
        # The spiral is built again for each size, so that rounding errors do not add up.
        lambda steps: scaled(fitted(circles.spiral(), SIDE, SIDE), ZOOM**steps),
        lambda steps: tr("28 arms of 32 circles, at {percent}%.", percent=round(100 * ZOOM**steps)),
        range(-20, 21),
        0,
        (_("Smaller"), _("Larger")),
    ),
    Exhibit(
        _("Rosette"),
        lambda size: fitted(tilings.rosette(), SIDE, SIDE),
        lambda size: tr("After Kepler: ten pentagons around a decagon."),
    ),
    Exhibit(
        _("Monsters"),
        lambda size: fitted(tilings.monsters(), SIDE, SIDE),
        lambda size: tr("After Kepler: pentagons, stars, decagons, and five fused pairs."),
    ),
    Exhibit(
        _("Twelve points"),
        lambda size: scaled(tilings.twelve_pointed(5), 36),
        lambda size: tr("After Kepler: twelve-pointed stars, with 14 triangles to each."),
    ),
    Exhibit(
        _("Eight points"),
        lambda size: scaled(tilings.eight_pointed(5), 36),
        lambda size: tr("After Kepler: eight-pointed stars, with squares between them."),
    ),
)


class Gallery:
    """The player looks through the figures, and can resize some of them."""

    outcome: Outcome = "playing"
    advances = 0

    def __init__(self, random: Random, setup: Setup) -> None:
        self.saved = dict(setup.saved)
        self._sizes = [exhibit.first_size for exhibit in EXHIBITS]
        self._show(0)

    def _show(self, index: int) -> None:
        self.index, self.exhibit = index, EXHIBITS[index]
        self.figure = self.exhibit.build(self._sizes[index])
        self.message = self.exhibit.describe(self._sizes[index])

    @property
    def status(self) -> str:
        return tr("Gallery: {figure}", figure=translate(self.exhibit.name))

    @property
    def instructions(self) -> str:
        if self.exhibit.resize_labels:
            return tr("Left and Right choose a figure. Up and Down change its size.")
        return tr("Left and Right choose a figure.")

    @property
    def progress(self) -> Progress:
        label = tr("Figure {number} of {last}", number=self.index + 1, last=len(EXHIBITS))
        return Progress(label, self.index + 1, len(EXHIBITS))

    def tick(self, dt: float) -> None:
        """Nothing depends on time."""

    def handle(self, input: Input) -> bool:
        name = pressed(input)
        match input:
            case Pick((int(index),)) if 0 <= index < len(EXHIBITS) and index != self.index:
                self._show(index)
            case _ if name in TURNS:
                self._show((self.index + TURNS[name]) % len(EXHIBITS))
            case _ if name in RESIZES and self._sizes[self.index] + RESIZES[name] in self.exhibit.sizes:
                self._sizes[self.index] += RESIZES[name]
                self._show(self.index)
            case _:
                return False
        return True


GALLERY = GameInfo(
    name="gallery",
    title=tr("Gallery"),
    summary=tr("Look at Spot's figures"),
    terminal=False,
    make=Gallery,
    view=lazy_view("smartalarm_games.catalog.spot.gallery_view:GalleryView"),
)
