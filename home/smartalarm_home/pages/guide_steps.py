"""What each step of the guide says, and the buttons that it offers."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from smartalarm_games.game import GameInfo
from smartalarm_games.window import theme
from smartalarm_games.window.screen import Play
from smartalarm_home.models.findings import Remark
from smartalarm_home.models.guide import GuideModel
from smartalarm_home.pages.choice_page import ChoicePage
from smartalarm_home.pages.page import Pages
from smartalarm_home.pages.phone_page import PhonePage
from smartalarm_home.pages.phone_setup import ABOUT
from smartalarm_home.pages.prose import Paragraph
from smartalarmd import platform

_CHECKING = Paragraph("Checking…", theme.MUTED)
_BY_HAND = "Alarms still ring with this window closed. After each restart or login, open Smart Alarm once."
_MOST_FAULTS = 3


class Action(NamedTuple):
    name: str
    label: str
    press: Callable[[], object]


class View(NamedTuple):
    """The first action has the focus, unless the step `is_settled`. Then the way on has it."""

    question: str
    text: Sequence[Paragraph]
    actions: Sequence[Action] = ()
    is_settled: bool = False


class GuideSteps:
    def __init__(self, pages: Pages, guide: GuideModel, games: Sequence[GameInfo]) -> None:
        self._pages, self._guide, self._games = pages, guide, games

    def view(self) -> View:
        return {
            "service": self._service,
            "sound": self._sound,
            "game": self._game,
            "wake": self._wake,
            "phone": self._phone,
            "answer": self._answer,
        }[self._guide.step]()

    def _service(self) -> View:
        health, fault = self._guide.health, self._guide.service_fault
        question = "Let it start by itself"
        about = Paragraph(
            "A small service starts Smart Alarm in the background whenever you log in, and again if it "
            "crashes. Installing it needs no password."
        )
        if health.is_mending:
            return View(question, [about, Paragraph("Working…", theme.MUTED)])
        if health.is_outdated or self._guide.has_manager is None:
            return View(question, [about, _CHECKING])
        if self._guide.is_done("service"):
            done = Paragraph("This is done: the service is installed and running.", theme.GREEN)
            return View("It starts by itself", [about, done], is_settled=True)
        if not self._guide.has_manager:
            name = platform.service().name
            lack = f"This computer has no {name} for your user, so the service cannot be installed."
            text = [Paragraph(lack, theme.YELLOW), Paragraph(_BY_HAND)]
            return View("It cannot start by itself here", text, is_settled=True)
        if not (fault and fault.mend):
            unknown = Paragraph("The service could not be checked.", theme.YELLOW)
            return View(question, [about, unknown], [Action("check", "Check again", health.expire)])
        mend = partial(health.mend, fault)
        if health.problem and health.mended == fault:
            failure = Paragraph(f"{health.problem} {health.cause}", theme.YELLOW)
            again = [Action("install", "Try again", mend)]
            return View("The service is not running", [failure, Paragraph(_BY_HAND)], again, True)
        now = Paragraph(f"As it is now: {fault.text}", theme.YELLOW)
        return View(question, [about, now], [Action("install", fault.button, mend)])

    def _sound(self) -> View:
        guide = self._guide
        again = Action("play", "Play it again", guide.play_sound)
        if guide.sound == "untried":
            text = "This plays the alarm's sound for ten seconds, as loud as it will be in the morning."
            warning = Paragraph("Take your headphones off first.", theme.YELLOW)
            return View(
                "Hear the alarm", [Paragraph(text), warning], [again._replace(label="Play the sound")]
            )
        if guide.sound == "asking":
            where = f" on {guide.output}" if guide.output else ""
            state = (
                f"It is playing{where}."
                if self._pages.home.sound_trial.is_previewing
                else "It is not playing now."
            )
            answers = [Action("yes", "Yes", guide.answer_heard), Action("no", "No", guide.answer_unheard)]
            text = "Would it wake you, from where you sleep?"
            return View(
                "Did you hear it?", [Paragraph(state, theme.MUTED), Paragraph(text)], [*answers, again]
            )
        if guide.sound == "heard":
            kept = f"New alarms will play on {guide.output}. Alarms that are set stay as they are."
            said = [
                Paragraph("This is done: you heard it.", theme.GREEN),
                Paragraph(kept * bool(guide.output)),
            ]
            return View("The sound works", said, [again], is_settled=True)
        return self._sound_help(again)

    def _sound_help(self, again: Action) -> View:
        health = self._guide.health
        found = [] if health.is_outdated else health.about("sound", "sound file", "volume")
        text = [_paragraph(one) for one in found] or [_CHECKING]
        text.append(Paragraph("Check that the speaker is on and turned up, or try another output."))
        actions = [again]
        if self._guide.outputs:
            actions.append(Action("output", "Another output…", self._choose_output))
        actions += [
            Action("uncap", one.button, partial(health.mend, one)) for one in found if one.mend == "uncap"
        ]
        return View("What the checks found", text, actions)

    def _choose_output(self) -> None:
        def accept(output: str) -> None:
            page.close()
            self._guide.play_on(output)

        page = ChoicePage(self._pages, "Play it on", accept)
        page.offer({output: output for output in self._guide.outputs}, self._guide.output)
        self._pages.open(page)

    def _game(self) -> View:
        def play() -> None:
            self._guide.has_tried_game, self._pages.destination = True, Play(info)

        usual = self._guide.settings.values["game"].split(",")[0]
        info = next((one for one in self._games if one.name == usual), self._games[0])
        text = [
            Paragraph("An alarm stops only when you win a small game. Try one now, with no sound."),
            Paragraph(f"{info.title}: {info.summary.removesuffix('.')}."),
            Paragraph("Esc brings you back here. Each alarm can have another game, or none.", theme.MUTED),
            Paragraph("This is done: you have tried it." * self._guide.has_tried_game, theme.GREEN),
        ]
        return View(
            "Try a game", text, [Action("try", f"Try {info.title}", play)], self._guide.has_tried_game
        )

    def _wake(self) -> View:
        guide = self._guide
        offer = Action("test", "Test it again…", guide.offer_wake_test)
        if guide.wake == "untried":
            text = [
                Paragraph(
                    "Smart Alarm wakes a sleeping computer before a ring, but not every one can be woken."
                ),
                Paragraph("The test puts this one to sleep for about a minute. It asks you first."),
                Paragraph("Skip it if the computer never sleeps.", theme.MUTED),
            ]
            return View("Does it wake from sleep?", text, [offer._replace(label="Test it…")])
        if guide.wake == "asking":
            text = [
                Paragraph("Save your work first. Calls and downloads will be cut off.", theme.YELLOW),
                Paragraph("It should wake by itself within a minute. Do not touch it until then."),
                Paragraph("If it is still asleep after two minutes, wake it yourself."),
            ]
            # No comes first and has the focus, so that one press too many does not suspend the machine.
            no = Action("no", "Not now", partial(guide.offer_wake_test, False))
            return View(
                "Put it to sleep now?", text, [no, Action("yes", "Yes, sleep now", guide.run_wake_test)]
            )
        if guide.wake == "running":
            return View("Going to sleep…", [Paragraph("Do not touch the computer until it has woken.")])
        if guide.wake == "passed":
            return View("It wakes by itself", [Paragraph(guide.wake_result, theme.GREEN)], [offer], True)
        text = [Paragraph(guide.wake_result, theme.YELLOW)]
        if guide.is_kept_awake:
            text.append(
                Paragraph(
                    "Smart Alarm will try to keep it awake before a ring. Leave it plugged in and open."
                )
            )
            return View("It may not wake", text, [offer], is_settled=True)
        text.append(
            Paragraph("Smart Alarm can try to keep it awake before a ring instead, while it is plugged in.")
        )
        return View(
            "It may not wake", text, [Action("awake", "Keep it awake", guide.keep_awake), offer], True
        )

    def _phone(self) -> View:
        phone = self._guide.phone
        open_page = partial(self._pages.open, PhonePage(self._pages, phone, self._guide.settings))
        if phone.address:
            text = [Paragraph("This is done: a phone is set up.", theme.GREEN), Paragraph(phone.answer[1])]
            return View(
                "The phone is your backup", text, [Action("phone", "Open its page…", open_page)], True
            )
        return View("Add your phone as a backup", ABOUT, [Action("phone", "Set up the phone…", open_page)])

    def _answer(self) -> View:
        health = self._guide.health
        if health.is_outdated:
            return View("Will it ring?", [_CHECKING], is_settled=True)
        faults = [one for one in health.remarks or [] if one.level != "fine"]
        if not self._guide.has_manager:
            faults = [one._replace(advice=_BY_HAND) if one.mend == "install" else one for one in faults]
        text = [_paragraph(one) for one in faults[:_MOST_FAULTS]]
        if len(faults) > _MOST_FAULTS:
            more = f"There are {len(faults)} in all. Click the strip above your alarms to see them."
            text.append(Paragraph(more, theme.MUTED))
        elif not faults:
            text.append(Paragraph("The checks found nothing that would silence an alarm.", theme.GREEN))
        if not health.has_alarm:
            text.append(Paragraph("Press Finish, and then type a time to set one."))
        return View(health.answer[1], text, [Action("check", "Check again", health.expire)], is_settled=True)


def _paragraph(remark: Remark) -> Paragraph:
    ink = {"silent": theme.RED, "risk": theme.YELLOW}.get(remark.level, theme.TEXT)
    return Paragraph(f"{remark.text} {remark.advice}", ink, "•")
