"""The guided first run: its steps, and what has come of each."""

from typing import Literal, get_args

from smartalarm_home.models import first_run
from smartalarm_home.models.findings import Remark
from smartalarm_home.models.health import HealthModel
from smartalarm_home.models.home import HomeModel
from smartalarm_home.models.phone import PhoneModel
from smartalarm_home.models.setting_list import BY_KEY
from smartalarm_home.models.settings import SettingsModel
from smartalarmd import client, platform
from smartalarmd.client import wake_test
from smartalarmd.options.record import as_typed
from smartalarmd.protocol import Refused, queries, replies
from smartalarmd.storage import settings

Step = Literal["service", "sound", "game", "wake", "phone", "answer"]
STEPS: tuple[Step, ...] = get_args(Step)


def is_due() -> bool:
    """Whether to show the guide unasked. During a ring it waits for another time."""
    return not first_run.has_been_offered() and client.ask(queries.Status())["state"] == "idle"


class GuideModel:
    """Nothing is changed by going to a step or past it, so every step can be skipped or taken again."""

    def __init__(self, home: HomeModel, health: HealthModel, settings: SettingsModel) -> None:
        self.health, self.settings, self.phone = health, settings, PhoneModel(home)
        self.step: Step = STEPS[0]
        self.sound: Literal["untried", "asking", "unheard", "heard"] = "untried"
        self.outputs: list[str] = []
        self.output: str | None = None  # This is an output that is being tried in place of the usual one.
        self.has_tried_game = False
        self.wake: Literal["untried", "asking", "running", "passed", "failed", "refused"] = "untried"
        self.wake_result = ""
        self.has_manager: bool | None = None  # This says whether a service can be installed here.
        self._home = home
        home.background.work(platform.service().has_manager, self._take_manager, home.say_refusal)

    def _take_manager(self, is_there: bool) -> None:
        self.has_manager = is_there

    def update(self) -> None:
        """Call this on every tick."""
        home = self._home
        self.health.update(home.alarms, home.is_connected, home.failing_calendars)
        self.phone.update()
        self.settings.deliver()
        if problem := self.settings.take_problem():
            home.say(problem, is_bad=True)

    def go_to(self, step: Step) -> None:
        self._home.sound_trial.stop_preview()
        self._home.say("")
        # A question that was left open is not waiting when the user comes back.
        self.sound = "untried" if self.sound == "asking" else self.sound
        self.wake = "untried" if self.wake == "asking" else self.wake
        self.step = step
        if step == "answer":
            self.health.expire()

    def go_on(self) -> None:
        self.go_to(STEPS[STEPS.index(self.step) + 1])

    def is_done(self, step: Step) -> bool:
        return {
            "service": bool(self.health.about("service")) and not self.service_fault,
            "sound": self.sound == "heard",
            "game": self.has_tried_game,
            "wake": self.wake == "passed",
            "phone": bool(self.phone.address),
        }.get(step, False)

    @property
    def service_fault(self) -> Remark | None:
        found = self.health.about("daemon", "service", "start", "service setup")
        return next((one for one in found if one.level != "fine"), None)

    def play_sound(self) -> None:
        options = as_typed(settings.load().defaults)
        self.sound = "asking"
        self._home.say("")
        self._home.sound_trial.preview(options | {"output": self.output} if self.output else options)

    def play_on(self, output: str) -> None:
        self.output = output
        self.play_sound()

    def answer_heard(self) -> None:
        """An output becomes the one for new alarms only now, when it is known to be heard."""
        self._home.sound_trial.stop_preview()
        self.sound = "heard"
        if self.output:
            self.settings.set(BY_KEY["output"], self.output)

    def answer_unheard(self) -> None:
        def take(sounds: replies.Sounds) -> None:
            self.outputs = [output["description"] for output in sounds["outputs"]]

        self._home.sound_trial.stop_preview()
        self.sound = "unheard"
        self.health.expire()
        self._home.background.send(queries.Sounds(), take, self._home.say_refusal)

    def offer_wake_test(self, is_offered: bool = True) -> None:
        self.wake = "asking" if is_offered else "untried"

    def run_wake_test(self) -> None:
        """This suspends the machine, and so does nothing unless the question is being asked."""

        def take(finding: replies.Finding) -> None:
            self.wake, self.wake_result = (
                "passed" if finding["ok"] else "failed",
                finding["detail"].for_window(),
            )

        def refused(refusal: Refused) -> None:
            self.wake, self.wake_result = (
                "refused",
                f"The test could not be made. {refusal.message.for_window()}",
            )

        if self.wake == "asking":
            self.wake = "running"
            self._home.background.work(wake_test.run, take, refused)

    @property
    def is_kept_awake(self) -> bool:
        return (self.settings.values["wake"], self.settings.values["keep_awake"]) == ("off", "on")

    def keep_awake(self) -> None:
        self.settings.set(BY_KEY["wake"], "off")
        self.settings.set(BY_KEY["keep_awake"], "on")
