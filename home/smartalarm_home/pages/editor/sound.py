"""Choosing a sound, and hearing it."""

import os
from functools import partial

from smartalarm_home.kit.controls import Button, label
from smartalarm_home.kit.layouts import Grid, panel
from smartalarm_home.kit.page import Page, Pages
from smartalarm_home.kit.questions import TextPage, ask_for_path
from smartalarm_home.models.option_values import describe_sound
from smartalarm_home.pages.editor.draft import OptionsDraft
from smartalarmd.messages.language import tr
from smartalarmd.options.table import ROWS
from smartalarmd.protocol import BadInput
from smartalarmd.sound import tones
from smartalarmd.sound.address import is_address

_SUFFIXES = "mp3 m4a m4b mp4 aac flac ogg oga opus wav aiff wma webm mka m3u m3u8 pls"


class SoundPage(Page):
    heading = tr("Sound")
    advice = tr("A tone plays when you choose it, as loud as the alarm will be.")

    def __init__(self, pages: Pages, draft: OptionsDraft) -> None:
        super().__init__(pages)
        self._draft, self._set, live = draft, partial(draft.set, ROWS["sound"]), self.home.live
        music = f"{tr('Music and playlists')} ({' '.join(f'*.{suffix}' for suffix in _SUFFIXES.split())})"
        own = [
            Button(tr("A file…"), partial(self._browse, music)),
            Button(tr("A folder…"), partial(self._browse, None)),
            Button(tr("A radio station…"), self._type_address),
        ]
        listen = Button(
            lambda: tr("Stop") if live.is_previewing else tr("Listen"),
            lambda: live.stop_preview() if live.is_previewing else live.preview(draft.options),
        )
        chosen = panel((label(lambda: describe_sound(self._sound), "large"), 1), listen, is_row=True)
        self.build(
            Grid(map(self._tone, tones.NAMES), 2), Grid(own, 3), chosen, confirm=(tr("Done"), self.leave)
        )

    def seconds_to_refresh(self) -> float:
        return 1 if self.home.live.is_previewing else super().seconds_to_refresh()

    @property
    def _sound(self) -> str:
        return str(self._draft.options["sound"])

    def _tone(self, tone: str) -> Button:
        def choose() -> None:
            self._set(tone)
            self.home.live.preview(self._draft.options)

        button = Button(describe_sound(tone), choose, "tall", is_on=lambda: self._sound == tone)
        self.first = button if tone == self._sound else self.first
        return button

    def _browse(self, kinds: str | None) -> None:
        beside = self._sound if os.path.isabs(self._sound) else ""
        ask_for_path(self, tr("Choose music"), beside, kinds, self._set)

    def _type_address(self) -> None:
        def accept(address: str) -> None:
            if not is_address(address):
                raise BadInput("home.not_an_address")
            self._set(address)

        advice = tr("Type the address of its stream. It is tried when you save the alarm.")
        typed = self._sound if is_address(self._sound) else "https://"
        self.pages.open(TextPage(self.pages, tr("A radio station"), typed, accept, advice))
