"""The two figures that are made of circles: buttons and the spiral."""

from smartalarm_games.catalog.spot.pieces import Figure, Piece, toward

# The radius is a share of the distance between two buttons.
BUTTON_RADIUS = 0.4
NESTING = 2 / 3
ARM_BEND = 45


def button_color(row: int, column: int) -> str:
    if (row + column) % 4 == 0:
        return "red"
    if row % 3 == 0:
        return "green"
    return "yellow" if column % 2 == 1 else "blue"


def buttons(rows: int, columns: int) -> Figure:
    """Row by row, from the top left."""
    first = complex(1 - columns, rows - 1) / 2
    return tuple(
        Piece("button", button_color(row, column), first + complex(column, -row), BUTTON_RADIUS)
        for row in range(rows)
        for column in range(columns)
    )


def nested_radii(pixels: float) -> list[float]:
    """The circles of a button of that radius."""
    radii = []
    while pixels >= 1:
        radii.append(pixels)
        pixels *= NESTING
    return radii


def spiral(arms: int = 28, beads: int = 32, hole: float = 0.16, fullness: float = 0.94) -> Figure:
    """Arm by arm, from `hole` out to 1. At a fullness of 1 the beads would touch."""
    step = toward(ARM_BEND / (beads - 1), hole ** (-1 / (beads - 1)))
    next_arm = toward(360 / arms)
    along = min(abs(step * next_arm**turn - 1) for turn in range(arms)) / (1 + abs(step))
    size = fullness * min(along, abs(next_arm - 1) / 2)
    figure = []
    for arm in range(arms):
        for bead in range(beads):
            center = hole * next_arm**arm * step**bead
            figure.append(Piece("bead", "dawn", center, size * abs(center), tone=bead / (beads - 1)))
    return tuple(figure)
