"""A ring, played on stdin and stdout."""

import contextlib
import select
from collections.abc import Iterator

from smartalarm_games import lines
from smartalarm_games.models.ring import Offer, TerminalSession
from smartalarm_games.plug_ins import GameFailed
from smartalarm_games.ring import wording
from smartalarm_games.terminal import Keyboard, show
from smartalarmd.messages.language import tr
from smartalarmd.protocol.replies import Event, Ring

_COMMANDS: dict[Offer, str] = {
    "snooze": "/snooze",
    "hush": tr("/hush for a minute of silence"),
    "switch": tr("/switch for another game"),
    "walk": tr("/going for quiet on the walk"),
    "nocard": tr("/nocard for harder games if the card is not here"),
    "stop": tr("/stop in an emergency"),
}
_OFFERS = {text.split()[0]: offer for offer, text in _COMMANDS.items()}


def farewell(ring: Ring, event: Event) -> list[str]:
    if ring["is_timer"]:
        return [tr("The timer is stopped.")]
    return [
        tr("{greeting}. It is {time}.", greeting=wording.greeting(), time=wording.time_now()),
        *wording.morning_facts(ring, event),
    ]


class RingTerminal:
    """Prints a ring session, and passes it the lines that are typed."""

    def __init__(self, ring: Ring) -> None:
        self._session = TerminalSession(ring, show)
        self._keyboard = Keyboard()
        self._phase = ""
        self._awaits_phrase = False
        self._shown_offers: list[Offer] = []

    def play(self) -> Event:
        """Play until the ring is won or over, and return the daemon's state then. It may raise EOFError."""
        return self._session.run(self._show_ring, self._take_input)

    def _show_ring(self, ring: Ring) -> None:
        if ring["phase"] != self._phase and (silence := wording.silence(ring)):
            show(f"{silence}.")
        if not self._phase and (lateness := wording.lateness(ring)):
            show(f"{lateness}.")
        if not self._phase and (strictness := wording.strictness(ring)):
            show(f"{strictness}.")
        self._phase, asked = ring["phase"], self._session.ring["errand"]
        if self._session.update(ring):
            with self._falling_back():
                self._introduce_game()
        elif ring["errand"] != asked:
            self._prompt()

    @contextlib.contextmanager
    def _falling_back(self) -> Iterator[None]:
        try:
            yield
        except GameFailed as error:
            self._replace_game(error)

    def _replace_game(self, error: Exception) -> None:
        session = self._session
        session.replace_failed_game(session.info.name, session.info.title, error)
        if not session.is_won:
            self._introduce_game()

    def _introduce_game(self) -> None:
        self._awaits_phrase = False
        if position := wording.position(self._session.ring):
            show(f"{position}.")
        if not self._session.is_plain:
            show(self._session.game.instructions)
        self._prompt()

    def _prompt(self) -> None:
        offers = self._session.offers()
        if set(offers) - set(self._shown_offers):
            show(
                tr("You can also type {commands}.", commands=", ".join(_COMMANDS[offer] for offer in offers))
            )
        self._shown_offers = offers
        if self._session.is_plain:
            show(f"{wording.plain_prompt(self._session.ring)}.")
        else:
            show(*lines.prompt(self._session.game))

    def _take_input(self, daemon: int) -> bool:
        if (errand := self._session.errand) and errand.is_holding_code:
            if select.select([daemon], [], [], errand.wait)[0]:
                return False
            self._play_line(None)
            return True
        # Every line is read here, so that the end of the ring is noticed at every prompt.
        if (line := self._keyboard.line_unless(daemon)) is None:
            return False
        with self._falling_back():
            if self._awaits_phrase:
                self._awaits_phrase = False
                if not self._session.choose("stop", line):
                    self._prompt()
            elif line.lower() == "/stop" and self._session.ring["phrase"]:
                self._awaits_phrase = True
                show(wording.PHRASE_PROMPT + self._session.ring["phrase"])
            elif not line.startswith("/"):
                self._play_line(line)
            elif not self._run_command(line.lower()):
                self._prompt()
        return True

    def _play_line(self, line: str | None) -> None:
        """With no line, it sends the code that has waited."""
        session = self._session
        if session.is_plain:
            session.stop_plain_ring()
            return
        try:
            has_moved = line is not None and lines.enter(session.game, line)
        except Exception as error:  # A fault in one of our own games must not trap the player either.
            self._replace_game(error)
            return
        session.report(has_moved)
        if session.is_won:
            show(session.game.message)
        elif not (session.errand and session.errand.awaits_win):  # The next event says what follows a code.
            self._prompt()

    def _run_command(self, name: str) -> bool:
        """Run a slash command, and return whether it has ended this game."""
        if offer := _OFFERS.get(name):
            # It is sent even when it is not on offer, so that the daemon can say why not.
            is_taken = self._session.choose(offer)
            if is_taken and offer == "walk":
                show(tr("It is quiet while you walk."))
            return is_taken and offer in ("switch", "nocard")
        self._shown_offers = []  # After an unknown command, the next prompt lists the real ones again.
        return False
