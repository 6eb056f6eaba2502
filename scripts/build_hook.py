"""Compiles the languages' catalogues, for a wheel and for a clone's editable install."""

from pathlib import Path

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Catalogues(BuildHookInterface):
    def initialize(self, version, build_data):
        for source in Path(self.root).glob("smartalarmd/languages/*/messages.po"):
            polib.pofile(str(source)).save_as_mofile(str(source.with_suffix(".mo")))
