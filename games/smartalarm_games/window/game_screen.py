"""A game under its heading: the part that an alarm and free play share."""

from smartalarm_games.game import Game, GameInfo, Input, Pick, pressed, title_of
from smartalarm_games.window.kit import Canvas, Point, theme, widgets

# A win is shown for this long before any key counts, and until the keys have been let alone for a moment.
WIN_SECONDS, LET_ALONE_SECONDS = 1.2, 0.5


class GameScreen:
    """Draws everything but `theme.FOOTER`, which is left for the buttons of a ring or of free play."""

    def __init__(self, info: GameInfo, game: Game) -> None:
        self.info = info
        self.game = game
        self.caption = ""  # This is shown beside the game's name. A ring says here which game it is.
        self._win_left = WIN_SECONDS
        self._view = info.view()
        self._view.tick(game, 0)

    @property
    def title(self) -> str:
        return title_of(self.game)

    @property
    def is_typing(self) -> bool:
        return getattr(self.game, "takes_any_script", False)

    @property
    def is_showing_win(self) -> bool:
        return self.game.outcome == "won" and self._win_left > 0

    @property
    def animating(self) -> bool:
        is_counting_down = bool(getattr(self.game, "wait", None))  # Only some games have a wait.
        return is_counting_down or self.is_showing_win or self._view.animating(self.game)

    def handle(self, input: Input) -> bool:
        if self.is_showing_win and pressed(input):
            self._win_left = max(self._win_left, LET_ALONE_SECONDS)
            return False
        counted = self.game.handle(input)
        self._view.tick(self.game, 0)
        return counted

    def tick(self, dt: float) -> None:
        self._win_left = self._win_left - dt if self.game.outcome == "won" else WIN_SECONDS
        self.game.tick(dt)
        self._view.tick(self.game, dt)

    def pick(self, position: Point) -> Pick | None:
        return self._view.pick(position) if theme.STAGE.contains(position) else None

    def draw(self, canvas: Canvas) -> None:
        header, game = theme.HEADER, self.game
        top = header.y + 22
        name = canvas.text(self.info.title, (header.x, top), 34, align="left", bold=True, max_width=320)
        left = name.right + 24
        canvas.text(self.caption, (left, top), 26, theme.MUTED, align="left", max_width=690 - left)
        widgets.progress_bar(canvas, (header.right, top), game.progress)
        canvas.text(game.instructions, (header.x, header.bottom - 22), 28, theme.MUTED, align="left")
        with canvas.clipped(theme.STAGE):
            self._view.draw(game, canvas)
        color = theme.GREEN if game.outcome == "won" else theme.YELLOW
        canvas.text(game.message, theme.MESSAGE.center, color=color)
