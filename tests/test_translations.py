"""Every text of the source is in every catalogue, with the same placeholders."""

import functools
import re
import runpy
import string
import subprocess
import sys

import polib
import pytest

from smartalarmd.core.ring import phrase
from smartalarmd.messages import language, words
from tests.harness import CHECKOUT
from tests.harness.home import need_qt

CATALOGUES = sorted(CHECKOUT.glob("smartalarmd/languages/*/messages.po"))
every_language = pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.parent.name)


@functools.cache
def texts_of_the_source():
    entries = runpy.run_path(str(CHECKOUT / "scripts/translations"))["template"]()
    return {(entry.msgid, entry.msgid_plural) for entry in entries}


def fixed_parts(text):
    """Its placeholders, and the commands that it names."""
    fields = {(name, form) for _, name, form, _ in string.Formatter().parse(text) if name is not None}
    return fields | set(re.findall("`[^`]*`", text))


@every_language
def test_the_catalogue_is_whole(path):
    """If this fails, run scripts/translations, and fill in what it has added."""
    catalogue = polib.pofile(str(path))
    assert {(entry.msgid, entry.msgid_plural) for entry in catalogue} == texts_of_the_source()
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []
    for entry in catalogue:
        wanted = fixed_parts(entry.msgid_plural or entry.msgid)
        *fewer, many = entry.msgstr_plural.values() or [entry.msgstr]
        assert fixed_parts(many) == wanted, entry.msgid
        assert all(fixed_parts(one) <= wanted | fixed_parts(entry.msgid) for one in fewer), entry.msgid
    compiled = polib.mofile(str(path.with_suffix(".mo")))
    assert {(one.msgid, one.msgstr) for one in compiled} == {(one.msgid, one.msgstr) for one in catalogue}


@every_language
def test_its_lists_have_what_the_code_counts_on(path, monkeypatch):
    monkeypatch.setattr(language, "setting", path.parent.name)
    lists = words._DAYS, words._SHORT_DAYS, words._MONTHS, words._SHORT_MONTHS
    assert [len(language.translate(names).split()) for names in lists] == [7, 7, 12, 12]
    keys, nouns = (
        language.translate("qwertyuiop asdfghjkl zxcvbnm"),
        language.translate(phrase._WORDS).split(),
    )
    assert len(set(nouns)) == len(nouns) >= 100 and set("".join(nouns)) <= set(keys.lower())
    assert all(len(row) <= most for row, most in zip(keys.split(), (10, 10, 7), strict=True))


@pytest.mark.parametrize(
    ("variables", "current", "spoken", "region"),
    [
        ({}, "en", "en", ""),
        ({"LANG": "de_AT.UTF-8"}, "de", "de", "AT"),
        ({"LANG": "de_DE.UTF-8", "LC_MESSAGES": "fr_FR"}, "fr", "fr", "DE"),
        ({"LANG": "de_DE", "LC_MESSAGES": "fr_FR", "LC_ALL": "es_MX@x"}, "es", "es", "MX"),
        ({"LANG": "de_DE", "LC_ALL": "C"}, "en", "en", ""),
        ({"LC_ALL": "en_US", "LANGUAGE": "pl:de:en"}, "de", "de", "US"),
        ({"LANG": "pl_PL.UTF-8"}, "en", "pl", "PL"),
        ({"LANG": "../de"}, "en", "en", ""),
    ],
)
def test_the_language_follows_the_system(monkeypatch, variables, current, spoken, region):
    monkeypatch.setattr("os.environ", variables)
    monkeypatch.setattr(language, "system", language.locale_of_environment())
    assert (language.current(), language.spoken(), language.region()) == (current, spoken, region)


@pytest.mark.long
@pytest.mark.parametrize("screens", ["games", "home"])
def test_nothing_is_clipped_in_a_language_with_long_words(linux, screens):
    if screens == "home":
        need_qt()
    command = sys.executable, "-m", "tests.harness.pseudo", screens
    assert subprocess.check_output(command, cwd=CHECKOUT, text=True).splitlines() == ["done"]
