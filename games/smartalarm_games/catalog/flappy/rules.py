"""Flappy Clock: keep a clock in the air, and collect the hammers that will smash it."""

import math
from dataclasses import dataclass
from random import Random

from smartalarm_games.catalog.common.rules import BaseGame, time_steps
from smartalarm_games.catalog.flappy.course import BAR_WIDTH, GROUND, WIDTH, Course
from smartalarm_games.game import Input, Outcome, Progress, Setup, pressed
from smartalarmd.messages.language import tr, tr_count

GOALS = (1, 3, 5, 7, 10)
GAPS = (250, 220, 205, 190, 175)
SCROLL_SPEEDS = (130, 150, 160, 170, 180)

RADIUS = 24
# A hammer is collected from this far away. It is generous because the player is half asleep.
REACH = 58
GRAVITY = 1000
JUMP_SPEED = 360
FASTEST_FALL = 520
SIDEWAYS_SPEEDS = {"left": -170, "right": 170, "down": 0}
SAFE_SECONDS = 1.5
SAFE_MARGIN = 90
LONGEST_STEP = 1 / 120


@dataclass
class Clock:
    """The position and velocity of the clock that the player flies."""

    x: float = 280
    y: float = GROUND / 2
    vx: float = 0
    vy: float = 0


class Flappy(BaseGame):
    """The player collects hammers. A crash costs one, and makes the clock safe for a moment."""

    instructions = tr("Collect hammers and miss the bars. Space or W jumps, A and D drift, S stops drifting.")
    most_repeats = 60  # One key is all that an honest player needs between two hammers.

    def __init__(self, random: Random, setup: Setup) -> None:
        super().__init__(random, setup)
        self.hammers = 0
        self.goal = 0
        self.crashes = 0
        self._start()

    def _start(self) -> None:
        """Hammers carry over from round to round, so the best score can pass the first goal."""
        setup = self._setup
        self.goal += setup.by_difficulty(*GOALS)
        self.course = Course(self._random, setup.by_difficulty(*GAPS), setup.by_difficulty(*SCROLL_SPEEDS))
        self.clock = Clock()
        self.waiting = True
        self.safety = 0.0
        self.message = ""

    @property
    def progress(self) -> Progress:
        label = tr_count(
            "{done} of {count} hammer", "{done} of {count} hammers", self.goal, done=self.hammers
        )
        return Progress(label, self.hammers, self.goal)

    @property
    def outcome(self) -> Outcome:
        """Every step of the flight asks this, so it does not build the progress bar's label."""
        return "won" if self.hammers >= self.goal else "playing"

    @property
    def status(self) -> str:
        if self.outcome == "won":
            return tr("Flappy Clock won: {progress}", progress=self.progress.label)
        if self.waiting:
            return tr("Flappy Clock: {progress}, press W to fly", progress=self.progress.label)
        return tr("Flappy Clock: {progress}", progress=self.progress.label)

    def _is_idle(self, input: Input) -> bool:
        """Staying up while safe after a crash takes no effort, and nor does pushing against the top."""
        return self.safety > 0 or self.clock.y < 2 * RADIUS

    def _apply(self, input: Input) -> bool:
        name = pressed(input)
        if self.outcome == "won":
            return self._play_again(name, self._start)
        if name in ("up", "space"):
            self.clock.vy = -JUMP_SPEED
        elif name in SIDEWAYS_SPEEDS and (self.waiting or self.clock.vx != SIDEWAYS_SPEEDS[name]):
            self.clock.vx = SIDEWAYS_SPEEDS[name]
        else:
            return False
        self.waiting = False
        return True

    def tick(self, dt: float) -> None:
        for step in time_steps(dt, LONGEST_STEP):
            if self.waiting or self.outcome == "won":
                return
            self.course.advance(step)
            self._fly(step)
            if self.safety:
                self._use_up_safety(step)
            elif self._has_hit_something():
                self._crash()
                return
            self._collect()

    def _fly(self, dt: float) -> None:
        clock = self.clock
        clock.vy = min(FASTEST_FALL, clock.vy + GRAVITY * dt)
        clock.x = min(WIDTH - RADIUS, max(RADIUS, clock.x + clock.vx * dt))
        clock.y = min(GROUND - RADIUS, max(RADIUS, clock.y + clock.vy * dt))
        if clock.y == RADIUS:
            clock.vy = max(0, clock.vy)

    def _use_up_safety(self, dt: float) -> None:
        # Safety never ends inside a bar, or too close to one to dodge it.
        near = BAR_WIDTH / 2 + RADIUS
        if self.safety > dt:
            self.safety -= dt
        elif not any(-near < bars.x - self.clock.x < near + SAFE_MARGIN for bars in self.course.bars):
            self.safety = 0
            self.message = ""

    def _has_hit_something(self) -> bool:
        x, y = self.clock.x, self.clock.y
        return y >= GROUND - RADIUS or any(bars.touches(x, y, RADIUS) for bars in self.course.bars)

    def _crash(self) -> None:
        if self.hammers:
            self.message = tr("Ouch. That cost a hammer.")
        else:
            self.message = tr("Ouch. Stay clear of the bars and the ground.")
        self.hammers = max(0, self.hammers - 1)
        self.crashes += 1
        self.clock = Clock()
        self.safety = SAFE_SECONDS
        self.waiting = True

    def _collect(self) -> None:
        for hammer in self.course.hammers:
            if math.hypot(hammer.x - self.clock.x, hammer.y - self.clock.y) < REACH:
                self.course.hammers.remove(hammer)
                self.hammers += 1
                self.advances += 1
                self._record_best(self.hammers)
                if left := self.goal - self.hammers:
                    self.message = tr_count("Got it. {count} to go.", "Got it. {count} to go.", left)
                else:
                    self.message = tr("You smashed the clock.")
                return
