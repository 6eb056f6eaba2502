"""Choosing a sound, and hearing it."""

import os
from collections.abc import Iterator
from functools import partial

from smartalarm_home.models import folders
from smartalarm_home.models.draft import AlarmDraft
from smartalarm_home.models.option_values import describe_sound
from smartalarm_home.models.typed import Typed
from smartalarm_home.pages import rows
from smartalarm_home.pages.file_page import FilePage
from smartalarm_home.pages.page import BODY, Control, Page, Pages
from smartalarm_home.pages.text_page import TextPage
from smartalarmd.options.table import Row
from smartalarmd.protocol import BadInput
from smartalarmd.sound import tones
from smartalarmd.sound.address import is_address

_TONES = BODY._replace(height=256)


class SoundPage(Page):
    heading = "Sound"
    advice = "A tone plays when you choose it, as loud as the alarm will be."

    def __init__(self, pages: Pages, draft: AlarmDraft, row: Row) -> None:
        super().__init__(pages)
        self._draft, self._row, self.focus = draft, row, draft.options[row.name]

    def controls(self) -> Iterator[Control]:
        sound, sound_trial = self._draft.options[self._row.name], self.home.sound_trial
        for index, tone in enumerate(tones.NAMES):
            box = _TONES.cell(*divmod(index, 2), (len(tones.NAMES) + 1) // 2, 2, 12)
            yield Control(tone, box, tone.title(), partial(self._choose, tone), tone == sound, size=30)
        own, low = BODY._replace(y=404, height=96), BODY._replace(y=560, height=88)
        yield Control(
            "file", own.cell(0, 0, 1, 2, 12), "A file or a folder…", self._browse, os.path.isabs(sound)
        )
        yield Control("radio", own.cell(0, 1, 1, 2, 12), "A radio station…", self._type, is_address(sound))
        yield rows.labelled(
            "chosen", low.cell(0, 0, 1, 3, 12, span=2), "Chosen", describe_sound(sound), self._play
        )
        label, press = (
            ("Stop", sound_trial.stop_preview) if sound_trial.is_previewing else ("Listen", self._play)
        )
        yield Control("listen", low.cell(0, 2, 1, 3, 12), label, press)
        yield self.confirm("Done", self.close)

    def _choose(self, tone: str) -> None:
        self._draft.set(self._row, tone)
        self._play()

    def _play(self) -> None:
        self.home.say("")
        self.home.sound_trial.preview(self._draft.options | {"sound": self._draft.options[self._row.name]})

    def _browse(self) -> None:
        sound = self._draft.options[self._row.name]
        self.pages.open(FilePage(self.pages, folders.MUSIC, sound, partial(self._draft.set, self._row)))

    def _type(self) -> None:
        def accept(address: str) -> None:
            if not is_address(address.strip()):
                raise BadInput("home.not_an_address")
            self._draft.set(self._row, address)

        sound = self._draft.options[self._row.name]
        typed = Typed(sound if is_address(sound) else "https://")
        advice = "Type the address of its stream. It is tried when you save the alarm."
        self.pages.open(TextPage(self.pages, "A radio station", typed, accept, advice))
