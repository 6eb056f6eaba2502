"""Runner: gather speed, and jump enough different walls."""

from random import Random

from smartalarm_games.catalog.common.rules import BaseGame, time_steps
from smartalarm_games.catalog.runner import track
from smartalarm_games.catalog.runner.track import Balloon, Player, Track, Wall
from smartalarm_games.game import Input, Outcome, Progress, Setup, pressed
from smartalarmd.messages.language import tr, tr_count

GOALS = (6, 8, 10, 12, 15)
WALL_WIDTHS = (48, 54, 60, 66, 72)
WALL_HEIGHTS = (75, 85, 95, 105, 110)

TOP_SPEED = 5
# Each step of speed covers this distance in a second.
PACE = 55
JUMP_HEIGHT = 180
JUMP_SECONDS = 1.1
TAKEOFF = 4 * JUMP_HEIGHT / JUMP_SECONDS
GRAVITY = 2 * TAKEOFF / JUMP_SECONDS
# A balloon is thrown faster than the top speed, so that the player never overtakes it.
THROW = 340
LONGEST_STEP = 1 / 60


class Runner(BaseGame):
    """The player jumps a number of different walls. Hitting a wall takes one of its points away."""

    instructions = tr("Jump the walls. Right and Left set the speed, Space or Up jumps, T throws a balloon.")
    outcome: Outcome = "playing"

    def __init__(self, random: Random, setup: Setup) -> None:
        super().__init__(random, setup)
        self.track = Track(random, setup.by_difficulty(*WALL_WIDTHS), setup.by_difficulty(*WALL_HEIGHTS))
        self.player = Player()
        self.balloon: Balloon | None = None
        self.last_burst: Wall | None = None
        self.collisions = 0
        self._jumped: set[float] = set()
        self.goal = setup.by_difficulty(*GOALS)
        self.message = tr("Tap Right a few times to get going.")

    @property
    def screen_left(self) -> float:
        return self.player.x - track.SEEN_BEHIND

    @property
    def walls_in_sight(self) -> list[Wall]:
        left = self.screen_left
        standing = (wall for wall in self.track.walls if wall.standing)
        return [wall for wall in standing if left < wall.right and wall.left < left + track.SCREEN_WIDTH]

    @property
    def moving(self) -> bool:
        return bool(self.player.speed or self.player.airborne or self.balloon)

    @property
    def score(self) -> int:
        return sum(wall.points for wall in self.track.walls)

    @property
    def progress(self) -> Progress:
        done = sum(wall.points > 0 for wall in self.track.walls)
        label = tr_count("{done} of {count} wall", "{done} of {count} walls", self.goal, done=done)
        return Progress(label, done, self.goal)

    @property
    def status(self) -> str:
        if self.outcome == "won":
            return tr("Runner won: {progress}", progress=self.progress.label)
        return tr("Runner: {progress}", progress=self.progress.label)

    def _is_idle(self, input: Input) -> bool:
        """A balloon scores nothing, and nor does a jump on the spot."""
        name = pressed(input)
        return name in ("t", "T") or (name in ("up", "space") and not self.player.speed)

    def _apply(self, input: Input) -> bool:
        name = pressed(input)
        if self.outcome == "won":
            return self._play_again(name, self._play_on)
        if name in ("left", "right"):
            return self._change_speed(1 if name == "right" else -1)
        if name in ("up", "space"):
            return self._jump()
        return name in ("t", "T") and self._throw()

    def _play_on(self) -> None:
        """Stay on the same track, so that the best score can pass the first goal."""
        self.goal += self._setup.by_difficulty(*GOALS)
        self.outcome = "playing"
        self.message = ""

    def _change_speed(self, change: int) -> bool:
        speed = self.player.speed + change
        if abs(speed) > TOP_SPEED or self._is_blocked(speed):
            return False
        self.player.speed = speed
        return True

    def _is_blocked(self, speed: int) -> bool:
        """Whether a wall or the start of the track is in the way.

        A wall blocks at any height, so that tapping Right and Up cannot climb it without a run-up.
        """
        x, walls = self.player.x, self.walls_in_sight
        if speed < 0:
            return x == 0 or any(x == wall.right_stop for wall in walls)
        return speed > 0 and any(x == wall.left_stop for wall in walls)

    def _jump(self) -> bool:
        if self.player.airborne:
            return False
        self.player.climb = TAKEOFF
        return True

    def _throw(self) -> bool:
        if self.balloon:
            return False
        player = self.player
        velocity = player.speed * PACE + player.facing * THROW
        self.balloon = Balloon(player.x, player.height + track.EYE_LEVEL, velocity)
        return True

    def tick(self, dt: float) -> None:
        if not self.moving:
            return
        for step in time_steps(dt, LONGEST_STEP):
            self._move_player(step)
            if self.balloon:
                self._move_balloon(self.balloon, step)
        self.track.extend_past(self.player.x)

    def _move_player(self, dt: float) -> None:
        player = self.player
        x_before, height_before = player.x, player.height
        player.x += player.speed * PACE * dt
        if player.x < 0:
            player.x = player.speed = 0
        if player.airborne:
            player.height += (player.climb - GRAVITY * dt / 2) * dt
            player.climb -= GRAVITY * dt
            if player.height <= 0 and player.climb < 0:
                player.height = player.climb = 0
        if self.outcome == "won" and not player.airborne:
            player.speed = 0
        for wall in self.walls_in_sight:
            self._check_wall(wall, x_before, height_before)

    def _check_wall(self, wall: Wall, x_before: float, height_before: float) -> None:
        """Score a jump over this wall, or stop a player who has hit it."""
        player = self.player
        if not wall.left_stop < player.x < wall.right_stop:
            if wall.passed != (player.x > wall.left):
                self._score_jump(wall)
        elif player.height >= wall.height:
            return
        elif height_before >= wall.height and wall.left_stop < x_before < wall.right_stop:
            player.height = player.climb = 0
            advice = tr("You landed on top. Back up, then run faster or jump later.")
            self._collide(wall, wall.left_stop, advice)
        else:
            stop = wall.left_stop if x_before < wall.left else wall.right_stop
            self._collide(wall, stop, tr("Ouch. Back up, and take a run at it."))

    def _score_jump(self, wall: Wall) -> None:
        wall.passed = not wall.passed
        wall.points += 1
        self._jumped.add(wall.left)
        self.advances = len(self._jumped)
        self._record_best(self.score)
        if (left := self.goal - self.progress.done) <= 0:
            self.outcome = "won"
            self.message = tr_count(
                "{count} wall behind you. You are up and running.",
                "{count} walls behind you. You are up and running.",
                self.goal,
            )
        elif wall.points > 1:
            self.message = tr("A point, but only different walls count toward the goal.")
        else:
            self.message = tr_count("Wall cleared. {count} to go.", "Wall cleared. {count} to go.", left)

    def _collide(self, wall: Wall, stop: float, message: str) -> None:
        self.player.x, self.player.speed = stop, 0
        wall.passed = stop > wall.left
        if self.outcome == "playing":
            wall.points = max(0, wall.points - 1)
            self.collisions += 1
            self.message = message

    def _move_balloon(self, balloon: Balloon, dt: float) -> None:
        balloon.x += balloon.velocity * dt
        if wall := next(filter(balloon.touches, self.walls_in_sight), None):
            wall.standing = False
            self.last_burst = wall
            self.balloon = None
            if self.outcome == "playing":
                self.message = tr("That wall is gone. Only the walls that you jump count.")
        elif not 0 < balloon.x - self.screen_left < track.SCREEN_WIDTH:
            self.balloon = None
