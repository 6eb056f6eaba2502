"""Showing and changing the settings."""

import json
import os

import click

from smartalarm_cli import render
from smartalarm_cli.option_flags import chosen
from smartalarm_cli.parameters import json_option
from smartalarmd.client.settings import change_setting
from smartalarmd.core.settings import Config
from smartalarmd.messages import language, words
from smartalarmd.messages.language import tr
from smartalarmd.options.record import as_shown, read_option
from smartalarmd.protocol import BadInput, Json
from smartalarmd.storage import paths, settings, settings_editing
from smartalarmd.text.calendars import shown_source
from smartalarmd.text.values import nearest


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def config(ctx: click.Context, as_json: bool) -> None:
    """Show the settings in force and the path of their file, or change one."""
    if ctx.invoked_subcommand:
        ctx.meta["as_json"] = as_json
        return
    loaded, path = settings.load(), paths.config_file()
    general, defaults = _general(loaded), _defaults(loaded)
    heading = "# " + (
        path if os.path.exists(path) else tr("{path} (not there: save this text to begin)", path=path)
    )
    text = "\n".join((heading, *_toml(general), "", "[defaults]", *_toml(defaults)))
    render.result(as_json, {"path": path, **general, "defaults": defaults, "problems": loaded.problems}, text)
    for problem in loaded.problems:
        render.message(tr("Error: {message}", message=problem))
    ctx.exit(1 if loaded.problems else 0)


def _complete_keys(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    return [key for key in settings_editing.KEYS if key.startswith(typed)]


@config.command("set", context_settings={"ignore_unknown_options": True})
@click.argument("key", shell_complete=_complete_keys)
@click.argument("value", nargs=-1, required=True, metavar="VALUE")
@json_option
def set_(key: str, value: tuple[str, ...], as_json: bool) -> None:
    """Check a value, and write it in the settings file.

    \b
      alarm config set clock 12h
      alarm config set game wordle
      alarm config set holidays '["Bavaria", "~/leave.ics"]'

    KEY is a setting, or an option of an alarm, which then is the default for new alarms.
    The file keeps its comments.
    """
    _, name = settings_editing.place_of(key)
    typed = " ".join(value)
    if name == "holidays" and os.path.isfile(typed):
        typed = os.path.abspath(typed)  # In the file, a path would be taken from the file's own folder.
    elif name in ("game", "sound"):
        typed = _checked_game(typed) if name == "game" else _checked_sound(typed)
    notes = change_setting(key, typed)
    _report(key, as_json)
    for note in notes:
        render.message(note)


@config.command()
@click.argument("key", shell_complete=_complete_keys)
@json_option
def unset(key: str, as_json: bool) -> None:
    """Give a setting its default again."""
    change_setting(key, None)
    _report(key, as_json)


def _checked_game(typed: str) -> str:
    from smartalarm_games import registry

    known = [*registry.names(), "random", "none", "errand"]
    for game in read_option("game", typed).split(","):
        if game not in known:
            raise BadInput("requests.no_such_game", name=words.quoted(game), suggestion=nearest(game, known))
    return typed


def _checked_sound(typed: str) -> str:
    full: str = chosen({"sound": typed})["sound"]
    if os.path.isabs(full) and not os.path.exists(full):
        raise BadInput("commands.no_such_file", full=full)
    return full


def _report(key: str, as_json: bool) -> None:
    """Say what holds now, as the file is read back."""
    section, name = settings_editing.place_of(key)
    loaded = settings.load()
    language.setting = loaded.language  # It may be the setting that has just changed.
    value = (_defaults(loaded) if section else _general(loaded))[name]
    scope = "  # " + tr("for alarms set from now on") if section else ""
    reply = {"key": f"{section}.{name}" if section else name, "value": value}
    render.result(as_json, reply, _toml({name: value})[0] + scope)
    for problem in loaded.problems:
        render.message(render.warning(problem))


def _general(loaded: Config) -> Json:
    """A calendar's address is a secret."""
    shown = tuple(shown_source(one) if "://" in one else one for one in loaded.holidays)
    return settings.as_typed(loaded) | {"holidays": shown}


def _defaults(loaded: Config) -> Json:
    return as_shown(loaded.defaults) | {"repeat": loaded.repeat}


def _toml(table: Json) -> list[str]:
    spelled = {key: "off" if value is None else value for key, value in table.items()}
    return [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in spelled.items()]
