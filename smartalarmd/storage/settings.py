"""The settings file. Whatever is wrong with it is reported and passed over."""

import os
import re
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from smartalarmd.core.settings import Command, Config
from smartalarmd.messages import Message, language, words
from smartalarmd.options import record as options
from smartalarmd.protocol import BadInput, Refused
from smartalarmd.storage import paths
from smartalarmd.storage.textfile import decode, read_bytes
from smartalarmd.text import values
from smartalarmd.text.repeat import parse_repeat

HOOKS = ("on_ring", "on_wake", "on_missed", "on_bedtime", "on_dawn")
LARGEST = 256 * 1024  # The daemon parses the file in one step, which must not hold up a ring.
_SHELL = ("/bin/sh", "-c")


def _interface(value: object) -> str:
    if (chosen := values.text(value).strip().lower()) not in ("window", "terminal"):
        raise BadInput("settings.bad_interface", value=words.quoted(value))
    return chosen


def _clock(value: object) -> str | None:
    chosen = re.sub(r"[ -]?h(ours?|rs?)?$", "", str(value).strip().lower())
    if values.is_off(value) or chosen in ("locale", "auto"):
        return None
    if chosen not in ("12", "24"):
        raise BadInput("settings.bad_clock", value=words.quoted(value))
    return f"{chosen}h"


def _holidays(value: object) -> tuple[str, ...]:
    def source(item: object) -> str:
        typed = values.text(item).strip()
        if "://" in typed or not re.search(r"/|\.\w+$", typed):
            return typed
        return os.path.join(os.path.dirname(paths.config_file()), os.path.expanduser(typed))

    return () if values.is_off(value) else tuple(map(source, value if isinstance(value, list) else [value]))


def _outputs(value: object) -> tuple[str, ...]:
    items = value if isinstance(value, list) else [value]
    return () if values.is_off(value) else tuple(values.text(item).strip() for item in items)


def _games(value: object) -> tuple[str, ...]:
    names = " ".join(map(values.text, value if isinstance(value, list) else [value])) if value else ""
    return () if values.is_off(value) or value == "all" else tuple(names.lower().replace(",", " ").split())


def _language(value: object) -> str:
    if values.is_off(value) or (typed := values.text(value).strip().lower()) in ("", "system", "auto"):
        return ""
    code = re.split("[_.-]", typed)[0]
    if code not in language.available():
        raise BadInput("settings.bad_language", value=words.quoted(value), known=language.available())
    return code


def _sleep_goal(value: object) -> float | None:
    return None if values.is_off(value) else values.span(1, 24 * values.HOUR)(value)


def _command(value: object) -> Command:
    if isinstance(value, list):
        return tuple(map(values.text, value))
    return () if values.is_off(value) or value == "" else (*_SHELL, values.text(value))


_READERS: dict[str, Callable[[object], Any]] = {
    "late_limit": values.span(0, 24 * values.HOUR),
    "max_alarms": values.whole(1, 100_000),
    "interface": _interface,
    "clock": _clock,
    "wake": values.switch,
    "keep_awake": values.switch,
    "holidays": _holidays,
    "uncapped_outputs": _outputs,
    **dict.fromkeys(HOOKS, _command),
    "hook_timeout": values.span(1, 6 * values.HOUR),
    "phone_after": values.span(1, values.HOUR),
    "phone_names": values.switch,
    "listen": values.switch,
    "sleep_goal": _sleep_goal,
    "games": _games,
    "language": _language,
}
NAMES = tuple(_READERS)
_KNOWN = {*NAMES, *options.NAMES, "repeat"}
_MOST_PROBLEMS = 10


def load() -> Config:
    """The settings in the file."""
    try:
        return parse(read_bytes(path) if os.path.exists(path := paths.config_file()) else b"")
    except Refused as error:
        return Config(problems=(error.message,))


def parse(data: bytes, previous: Config | None = None) -> Config:
    """If the file cannot be parsed at all, the previous settings stay in force."""
    path = paths.config_file()
    try:
        if len(data) > LARGEST:
            raise Refused("settings.too_large", path=path, largest=LARGEST // 1024)
        text = decode(data, path)
        table = tomllib.loads(text)
    except Refused as error:
        return replace(previous or Config(), problems=(error.message,))
    except (ValueError, RecursionError) as error:
        cause = str(error).replace("end of document", f"line {text.rstrip().count(chr(10)) + 1}")
        return replace(previous or Config(), problems=(Message("settings.not_toml", path=path, cause=cause),))

    config, seen, unknown = Config(), set(), 0
    for section, key, value in _entries(table):
        # It takes time to word a mistake, and the wrong file may have thousands.
        if len(config.problems) >= _MOST_PROBLEMS and (
            canonical(key) not in _KNOWN or (section, canonical(key)) in seen
        ):
            unknown += 1
            continue
        try:
            if (section, canonical(key)) in seen:
                raise BadInput("settings.set_twice", key=words.quoted(key))
            seen.add((section, canonical(key)))
            config = with_setting(config, section, canonical(key), value)
        except BadInput as error:
            problem = Message("settings.mistake", path=path, line=_line_of(key, text), error=error)
            config = replace(config, problems=(*config.problems, problem))
    if unknown:
        config = replace(
            config, problems=(*config.problems, Message("settings.more_mistakes", path=path, count=unknown))
        )
    return config


def as_typed(config: Config) -> dict[str, Any]:
    """The top-level settings, as the file would have them."""
    typed = {name: getattr(config, name) for name in NAMES}
    for name in ("late_limit", "hook_timeout", "phone_after", "sleep_goal"):
        typed[name] = None if typed[name] is None else values.write_span(typed[name])
    typed["clock"], typed["language"] = config.clock or "locale", config.language or "system"
    for name in HOOKS:
        typed[name] = typed[name][2] if typed[name][:-1] == _SHELL else typed[name] or None
    return typed


def canonical(key: str) -> str:
    """The name of a setting, however the file spells it."""
    return re.sub("[- ]", "_", key.strip().lower())


def _entries(table: dict[str, Any]) -> Iterator[tuple[str, str, object]]:
    """Yield the section, key and value of each setting."""
    for key, value in table.items():
        if canonical(key) in ("defaults", "hooks") and isinstance(value, dict):
            yield from ((canonical(key), *pair) for pair in value.items())
        else:
            yield "", key, value


def with_setting(config: Config, section: str, name: str, value: object) -> Config:
    """Check one entry of the file, and return the settings with it."""
    if section == "defaults":
        if name in _READERS:
            raise BadInput("settings.belongs_at_top", name=name)
        if name == "repeat":
            parse_repeat(typed := values.text(value))
            return replace(config, repeat=typed)
        options.refuse_senseless_off({name: value})
        return replace(config, defaults=replace(config.defaults, **options.read_options({name: value})))
    if name in options.NAMES:
        raise BadInput("settings.belongs_in_defaults", name=name)
    if name not in _READERS:
        suggestion = values.nearest(name, [*NAMES, *options.NAMES, "defaults", "hooks"])
        raise BadInput("settings.no_such_setting", name=words.quoted(name), suggestion=suggestion)
    try:
        return replace(config, **{name: _READERS[name](value)})
    except BadInput as cause:
        raise BadInput("settings.bad_value", name=name, cause=cause) from None


def _line_of(key: str, text: str) -> int:
    match = re.search(rf"""^[^#\n]*?(?<![\w-])["']?{re.escape(key)}["']?[ \t]*[=\].]""", text, re.MULTILINE)
    return text.count("\n", 0, match.start()) + 1 if match else 1
