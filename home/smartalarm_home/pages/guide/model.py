"""The guided first run: its steps, and what has come of each."""

from functools import partial
from typing import Literal, get_args

from smartalarm_home.models.findings import Remark
from smartalarm_home.models.settings import TRAY
from smartalarm_home.models.shared import Models
from smartalarm_home.pages.editor.draft import OptionsDraft
from smartalarm_home.pages.phone.model import PhoneModel
from smartalarmd import client, platform
from smartalarmd.client import wake_test
from smartalarmd.messages.language import tr
from smartalarmd.options.table import ROWS
from smartalarmd.protocol import Refused, replies, requests
from smartalarmd.sound import tones

Step = Literal["service", "sound", "game", "wake", "phone", "tray", "answer"]
STEPS: tuple[Step, ...] = get_args(Step)


class GuideModel:
    """Nothing is changed by going to a step or past it, so every step can be skipped or taken again."""

    def __init__(self, models: Models) -> None:
        self.home, self.health, self.settings = models.home, models.health, models.settings
        self.phone = PhoneModel(self.home)
        self.step: Step = STEPS[0]
        self.sound: Literal["untried", "asking", "unheard", "heard"] = "untried"
        self.trial = OptionsDraft(lambda: self.settings.values)  # This has the output, tone and volume tried.
        self.has_tried_game = False
        self.wake: Literal["untried", "asking", "running", "passed", "failed"] = "untried"
        self.wake_result = ""
        self.hearing: replies.Finding | None = None
        self.is_listening = False
        self.has_manager: bool | None = None  # This says whether a service can be installed here.
        self.home.background.work(platform.service().has_manager, partial(setattr, self, "has_manager"), None)

    def go_to(self, step: Step) -> None:
        self.home.live.stop_preview()
        self.home.say("")
        # A question that was left open is not waiting when the user comes back.
        self.sound = "untried" if self.sound == "asking" else self.sound
        self.wake = "untried" if self.wake == "asking" else self.wake
        self.step, self.hearing = step, None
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
            "tray": bool(self.settings.values[TRAY]),
        }.get(step, False)

    @property
    def service_fault(self) -> Remark | None:
        found = self.health.about("daemon", "service", "start", "service setup")
        return next((one for one in found if one.level != "fine"), None)

    def play_sound(self, **changes: object) -> None:
        for name, value in changes.items():
            self.trial.set(ROWS[name], value)
        self.sound = "asking"
        self.home.live.preview(self.trial.options)

    def play_louder(self) -> None:
        self.play_sound(volume=min(100, self.trial.options["volume"] + 20))

    def play_another_tone(self) -> None:
        names, sound = list(tones.NAMES), self.trial.options["sound"]
        self.play_sound(sound=names[(names.index(sound) + 1) % len(names) if sound in names else 0])

    def answer_heard(self) -> None:
        """What was tried becomes the default for new alarms only now, when it is known to be heard."""
        self.home.live.stop_preview()
        self.sound = "heard"
        for name, value in self.trial.changed.items():
            self.settings.set(name, value)

    def answer_unheard(self) -> None:
        self.home.live.stop_preview()
        self.sound = "unheard"
        self.health.expire()

    def listen(self) -> None:
        def take(finding: replies.Finding) -> None:
            self.is_listening, self.hearing = False, finding

        def refused(refusal: Refused) -> None:
            self.is_listening = False
            self.home.say_refusal(refusal)

        self.is_listening, self.hearing = True, None
        self.home.background.work(lambda: client.ask(requests.Listen()), take, refused)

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
                "failed",
                f"{tr('The test could not be made.')} {refusal.message.for_window()}",
            )

        if self.wake == "asking":
            self.wake = "running"
            self.home.background.work(wake_test.run, take, refused)

    @property
    def is_kept_awake(self) -> bool:
        return bool(self.settings.values["keep_awake"] and not self.settings.values["wake"])

    def keep_awake(self) -> None:
        self.settings.set("wake", False)
        self.settings.set("keep_awake", True)
