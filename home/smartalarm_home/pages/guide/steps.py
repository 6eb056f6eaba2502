"""What each step of the guide says, and the buttons that it offers."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QSystemTrayIcon

from smartalarm_games import registry
from smartalarm_home.kit.binding import Action
from smartalarm_home.kit.page import Pages
from smartalarm_home.models.findings import Remark, remark
from smartalarm_home.models.option_values import describe_sound
from smartalarm_home.models.settings import TRAY
from smartalarm_home.pages.editor.game import try_game
from smartalarm_home.pages.editor.options import choose_output
from smartalarm_home.pages.guide.model import GuideModel
from smartalarm_home.pages.phone.page import ABOUT, open_phone
from smartalarmd import platform
from smartalarmd.messages import Message, words
from smartalarmd.messages.language import tr

Line = tuple[str, str]  # This is a paragraph, and its words of style.
_CHECKING = (tr("Checking…"), "muted")
_BY_HAND = tr(
    "Alarms still ring with this window closed. After each restart or login, open Smart Alarm once."
)
_MOST_FAULTS = 3


class View(NamedTuple):
    """The first action has the focus, unless the step `is_settled`. Then the way on has it."""

    question: str
    text: Sequence[Line]
    actions: Mapping[str, Action] = {}
    is_settled: bool = False

    @property
    def shown(self) -> object:
        return self._replace(actions=dict.fromkeys(self.actions, print))


class GuideSteps:
    def __init__(self, pages: Pages, guide: GuideModel) -> None:
        self._pages, self._guide = pages, guide
        self._has_tray = QSystemTrayIcon.isSystemTrayAvailable()

    def view(self) -> View:
        view: View = getattr(self, f"_{self._guide.step}")()
        return view

    def _service(self) -> View:
        health, fault = self._guide.health, self._guide.service_fault
        question = tr("Let it start by itself")
        about = (
            tr(
                "A small service starts Smart Alarm in the background whenever you log in, and again if it "
                "crashes. Installing it needs no password."
            ),
            "",
        )
        if health.is_mending:
            return View(question, [about, (tr("Working…"), "muted")])
        if health.is_outdated or self._guide.has_manager is None:
            return View(question, [about, _CHECKING])
        if self._guide.is_done("service"):
            done = tr("This is done: the service is installed and running."), "green"
            return View(tr("It starts by itself"), [about, done], is_settled=True)
        if not self._guide.has_manager:
            lack = tr(
                "This computer has no {name} for your user, so the service cannot be installed.",
                name=platform.service().name,
            )
            return View(
                tr("It cannot start by itself here"), [(lack, "yellow"), (_BY_HAND, "")], is_settled=True
            )
        if not (fault and fault.mend):
            return View(
                question,
                [about, (tr("The service could not be checked."), "yellow")],
                {tr("Check again"): health.expire},
            )
        mend = partial(health.mend, fault)
        if health.problem and health.mended == fault:
            return View(
                tr("The service is not running"),
                [(health.problem, "yellow"), (_BY_HAND, "")],
                {tr("Try again"): mend},
                True,
            )
        return View(
            question, [about, (tr("As it is now: {fault}", fault=fault.text), "yellow")], {fault.button: mend}
        )

    def _sound(self) -> View:
        guide, options = self._guide, self._guide.trial.options
        again: dict[str, Action] = {tr("Play it again"): guide.play_sound}
        tried = tr("{sound} at {volume}%", sound=describe_sound(options["sound"]), volume=options["volume"])
        tried += f" · {options['output']}" if options["output"] else ""
        if guide.sound == "untried":
            text = tr("This plays the alarm's sound for ten seconds, as loud as it will be in the morning.")
            warning = tr("Take your headphones off first."), "yellow"
            return View(tr("Hear the alarm"), [(text, ""), warning], {tr("Play the sound"): guide.play_sound})
        if guide.sound == "asking":
            answers: dict[str, Action] = {tr("Yes"): guide.answer_heard, tr("No"): guide.answer_unheard}
            return View(
                tr("Would it wake you?"),
                [(tried, "muted"), (tr("Think of where you sleep."), "")],
                answers | again,
            )
        if guide.sound == "heard":
            kept = tr(
                "New alarms will ring like this: {sound}. Alarms that are set stay as they are.", sound=tried
            )
            lines = [(tr("This is done: you heard it."), "green"), (kept * bool(guide.trial.chosen), "")]
            return self._with_hearing(View(tr("The sound works"), lines, again, is_settled=True))
        return self._sound_help()

    def _with_hearing(self, view: View) -> View:
        guide, actions = self._guide, dict(view.actions)
        line = (
            tr("It can listen for its own sound, for three seconds. No recording is kept or sent."),
            "muted",
        )
        if guide.is_listening:
            return view._replace(text=[*view.text, (tr("Listening…"), "muted")])
        if guide.hearing:
            line = (
                (guide.hearing["detail"].for_window(), "green")
                if guide.hearing["ok"]
                else _line(remark(guide.hearing))
            )
        if guide.hearing and guide.hearing["ok"] and not guide.settings.values["listen"]:
            actions[tr("Listen at every ring")] = partial(guide.settings.set, "listen", True)
        else:
            actions[tr("Use the microphone")] = guide.listen
        return view._replace(text=[*view.text, line], actions=actions)

    def _sound_help(self) -> View:
        guide, health = self._guide, self._guide.health
        found = [] if health.is_outdated else health.about("sound", "sound file", "volume")
        advice = tr(
            "Try it louder, or with another tone. "
            "If you heard nothing, check that the speaker is on and turned up."
        )
        actions: dict[str, Action] = (
            {tr("Louder"): guide.play_louder} if guide.trial.options["volume"] < 100 else {}
        )
        actions[tr("Another tone")] = guide.play_another_tone
        actions[tr("Another output…")] = lambda: choose_output(
            self._pages, guide.trial.options["output"], lambda output: guide.play_sound(output=output or None)
        )
        actions[tr("Play it again")] = guide.play_sound
        actions |= {one.button: partial(health.mend, one) for one in found if one.mend == "uncap"}
        return View(
            tr("Make it wake you"), [(advice, ""), *(map(_line, found) if found else [_CHECKING])], actions
        )

    def _game(self) -> View:
        def play() -> None:
            guide.has_tried_game = True
            try_game(name)

        guide = self._guide
        name = next(
            (one for one in guide.settings.values["game"].split(",") if one in registry.BUILT_IN), "math"
        )
        text = [
            (tr("An alarm stops only when you win a small game. Try one now, with no sound."), ""),
            (tr("Esc brings you back here. Each alarm can have another game, or none."), "muted"),
            (tr("This is done: you have tried it.") * guide.has_tried_game, "green"),
        ]
        return View(
            tr("Try a game"), text, {tr("Try {game}", game=words.games(name)): play}, guide.has_tried_game
        )

    def _wake(self) -> View:
        guide = self._guide
        offer: dict[str, Action] = {tr("Test it again…"): guide.offer_wake_test}
        if guide.wake == "untried":
            text = [
                (
                    tr(
                        "Smart Alarm wakes a sleeping computer before a ring, but not every one can be woken."
                    ),
                    "",
                ),
                (tr("The test puts this one to sleep for about a minute. It asks you first."), ""),
                (tr("Skip it if the computer never sleeps."), "muted"),
            ]
            return View(tr("Does it wake from sleep?"), text, {tr("Test it…"): guide.offer_wake_test})
        if guide.wake == "asking":
            text = [
                (tr("Save your work first. Calls and downloads will be cut off."), "yellow"),
                (tr("It should wake by itself within a minute. Do not touch it until then."), ""),
                (tr("If it is still asleep after two minutes, wake it yourself."), ""),
            ]
            # No comes first and has the focus, so that one press too many does not suspend the machine.
            answers: dict[str, Action] = {
                tr("Not now"): partial(guide.offer_wake_test, False),
                tr("Yes, sleep now"): guide.run_wake_test,
            }
            return View(tr("Put it to sleep now?"), text, answers)
        if guide.wake == "running":
            return View(tr("Going to sleep…"), [(tr("Do not touch the computer until it has woken."), "")])
        if guide.wake == "passed":
            return self._with_hearing(
                View(tr("It wakes by itself"), [(guide.wake_result, "green")], offer, True)
            )
        if guide.is_kept_awake:
            instead = tr("Smart Alarm will try to keep it awake before a ring. Leave it plugged in and open.")
        else:
            instead = tr("Smart Alarm can try to keep it awake before a ring instead.")
            offer = {tr("Keep it awake"): guide.keep_awake, **offer}
        return View(tr("It may not wake"), [(guide.wake_result, "yellow"), (instead, "")], offer, True)

    def _phone(self) -> View:
        phone = self._guide.phone
        open_page = partial(open_phone, self._pages, phone)
        if phone.address:
            text = [(tr("This is done: a phone is set up."), "green"), (phone.answer[1], "")]
            return View(tr("The phone is your backup"), text, {tr("Open its page…"): open_page}, True)
        return View(
            tr("Add your phone as a backup"),
            [(line, "") for line in ABOUT],
            {tr("Set up the phone…"): open_page},
        )

    def _tray(self) -> View:
        switch = partial(self._guide.settings.set, TRAY)
        about = (
            tr("An icon in the panel can show the next ring, and warn you if it may not be heard."),
            "",
        )
        if self._guide.is_done("tray"):
            done = tr("This is done: the icon is there from every login."), "green"
            return View(
                tr("The next alarm is in the tray"),
                [about, done],
                {tr("Hide it"): partial(switch, False)},
                True,
            )
        if not self._has_tray:
            return View(
                tr("There is no tray here"),
                [about, (Message("home.no_tray").for_window(), "yellow")],
                is_settled=True,
            )
        return View(tr("See it at a glance"), [about], {tr("Show it in the tray"): partial(switch, True)})

    def _answer(self) -> View:
        health = self._guide.health
        if health.is_outdated:
            return View(tr("Will it ring?"), [_CHECKING], is_settled=True)
        faults = [one for one in health.remarks or [] if one.level != "fine"]
        if not self._guide.has_manager:
            faults = [one._replace(advice=_BY_HAND) if one.mend == "install" else one for one in faults]
        text = list(map(_line, faults[:_MOST_FAULTS]))
        if len(faults) > _MOST_FAULTS:
            text.append(
                (
                    tr(
                        "There are {count} in all. Click the strip above your alarms to see them.",
                        count=len(faults),
                    ),
                    "muted",
                )
            )
        elif not faults:
            text.append((tr("The checks found nothing that would silence an alarm."), "green"))
        if not self._guide.home.next_to_ring:
            text.append((tr("Press Finish, and then type a time to set one."), ""))
        return View(health.answer[1], text, {tr("Check again"): health.expire}, is_settled=True)


def _line(remark: Remark) -> Line:
    return f"•  {remark.text} {remark.advice}", {"silent": "red", "risk": "yellow"}.get(remark.level, "")
