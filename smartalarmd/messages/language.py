"""Which language this process speaks, and putting sentences into it.

docs/translating.md has the whole way.
"""

from __future__ import annotations

import contextvars
import functools
import os
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from gettext import NullTranslations

T = TypeVar("T")
ENGLISH = "en"
# It has a folder for each language, with the catalogue and any words for games and times.
FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "languages")
# The daemon tells its children by these, since a service's own locale need not be the user's.
SYSTEM_VARIABLE, SETTING_VARIABLE = "SMARTALARM_LOCALE", "SMARTALARM_LANGUAGE"

_is_for_programs = contextvars.ContextVar("is_for_programs", default=False)


def locale_of_environment() -> str:
    """The languages that the user prefers and the locale for dates, as `de:en de_CH`. C gives none."""

    def first(*names: str) -> str:
        chosen = next(filter(None, map(os.environ.get, names)), "")
        locales = (one.partition(".")[0].partition("@")[0].strip() for one in chosen.split(":"))
        return ":".join(one for one in locales if one not in ("", "C", "POSIX"))

    languages = first("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    return os.environ.get(SYSTEM_VARIABLE) or f"{languages} {first('LC_ALL', 'LC_TIME', 'LANG')}".rstrip()


system, setting = locale_of_environment(), os.environ.get(SETTING_VARIABLE, "")


def available() -> list[str]:
    return sorted({ENGLISH, *filter(_has_catalogue, os.listdir(FOLDER))})


def current() -> str:
    """The code of the language that sentences are put into, such as `de`."""
    return ENGLISH if _is_for_programs.get() else _choose(setting, system)[0]


def spoken() -> str:
    """The user's own language. It differs from `current` if we have no catalogue for it."""
    return _choose(setting, system)[1]


def region() -> str:
    """The country whose way of writing dates holds, such as `CH`. It is empty if none is known."""
    languages, _, dates = system.partition(" ")
    return next((one.partition("_")[2] for one in (dates, *languages.split(":")) if "_" in one), "")


def file(name: str) -> str | None:
    """The path of that file or folder of the user's own language, if it has one."""
    return _existing(os.path.join(FOLDER, spoken(), name))


def in_english(function: Callable[..., T], /, *arguments: object) -> T:
    """Call it for text that programs read, such as JSON, which does not change with the language."""
    token = _is_for_programs.set(True)
    try:
        return function(*arguments)
    finally:
        _is_for_programs.reset(token)


def _(template: str) -> str:
    """Marks a text for the catalogue. It is given to `translate` when it is used."""
    return template


def translate(template: str) -> str:
    return catalogue.gettext(template) if template and (catalogue := _catalogue(current())) else template


def translate_count(one: str, many: str, count: int) -> str:
    if catalogue := _catalogue(current()):
        return catalogue.ngettext(one, many, count)
    return one if count == 1 else many


def tr(template: str, /, **values: object) -> str:
    """The template is for `str.format`. It is a literal, so that it can be collected for translators."""
    return translate(template).format(**values)


def tr_count(one: str, many: str, count: int, /, **values: object) -> str:
    return translate_count(one, many, count).format(count=count, **values)


@functools.lru_cache(maxsize=8)
def _choose(setting: str, system: str) -> tuple[str, str]:
    locales = [setting] if setting else system.partition(" ")[0].split(":")
    wanted = [code for one in locales if (code := one.partition("_")[0].lower()).isalpha()]
    known = next((code for code in wanted if code == ENGLISH or _has_catalogue(code)), None)
    return known or ENGLISH, known or next(iter(wanted), ENGLISH)


def _has_catalogue(code: str) -> bool:
    return os.path.exists(os.path.join(FOLDER, code, "messages.mo"))


@functools.cache
def _existing(path: str) -> str | None:
    return path if os.path.exists(path) else None


@functools.lru_cache(maxsize=1)
def _load(code: str) -> NullTranslations | None:
    import gettext

    try:
        with open(os.path.join(FOLDER, code, "messages.mo"), "rb") as compiled:
            return gettext.GNUTranslations(compiled)
    except OSError:  # An upgrade may be under way, and a ring in English is better than none.
        return None


def _catalogue(code: str) -> NullTranslations | None:
    return None if code == ENGLISH else _load(code)
