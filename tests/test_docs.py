import itertools
import re
import runpy
import shlex

import click
import pytest

from smartalarm_cli.main import alarm
from smartalarmd.storage import paths, settings
from tests.harness import CHECKOUT
from tests.manual import examples
from tests.manual.examples import PAGES


def test_the_parts_that_come_from_the_code_are_current():
    for name, text in runpy.run_path(CHECKOUT / "scripts/make-docs")["pages"]().items():
        assert (CHECKOUT / "docs" / name).read_text() == text, "Run scripts/make-docs."


def test_every_link_leads_somewhere():
    for page in (*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/*.md")):
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor else [""]
            assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings], (
                f"{page.name}: {anchor}"
            )


@pytest.mark.long
@pytest.mark.parametrize("page", [*filter(examples.has_runs, PAGES)], ids=lambda page: page.name)
def test_the_examples_print_what_the_manual_shows(linux, user, page):
    for example, printed in examples.run(page, user):
        if not examples.agree(example.shown, printed):
            print(f"$ {example.command}\n{printed}")
            assert printed == example.shown, "If the new output is right, run scripts/make-examples."


def test_only_what_must_vary_is_masked():
    shown = "Alarm 1 rings at 07:30, in 10 h 30 min, once.\n...\nDone.\n"
    assert examples.agree(shown, "Alarm 1 rings at 07:30, in 10 h, once.\nOne.\nTwo.\nDone.\n")
    for old, new in (("07:30", "07:31"), ("1 rings", "2 rings"), ("Done.", "Done.\nMore."), ("Done.\n", "")):
        assert not examples.agree(shown, shown.replace(old, new))


def find_command(words):
    """Follow the words down the groups. Return the command, the context of its group, and the words left."""
    command, context = alarm, None
    while isinstance(command, click.Group) and words and words[0][0].islower():
        context = click.Context(command, parent=context, **command.context_settings)
        name, *words = words
        command = command.get_command(context, name)
        assert command, f"There is no command {name}."
    return command, context, words


def test_the_examples_that_cannot_run_still_parse(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for example in itertools.chain(*map(examples.examples, PAGES)):
        if example.is_run:
            continue
        assert examples.is_shell(example.command), example.command
        for path in re.findall(r"\b(?:scripts|tests|examples|docs)/[\w./-]+", example.command):
            assert (CHECKOUT / path).exists(), example.command
        for line in re.findall(r"(?:^|[|;&] *)alarm ([^|;&<>]*)", example.command):
            command, context, words = find_command(shlex.split(line, comments=True))
            command.make_context(command.name, words, parent=context).close()


def test_the_commands_and_flags_in_the_text_exist():
    for page in PAGES:
        for line in re.findall(r"`alarm ([^`|]*)`", page.read_text()):
            command, context, words = find_command(line.split())
            if command is alarm or command.name == "play":  # Its flags depend on the game.
                continue
            parameters = command.get_params(click.Context(command, parent=context))
            flags = {
                flag for parameter in parameters for flag in (*parameter.opts, *parameter.secondary_opts)
            }
            assert set(re.findall(r"--[a-z-]+", " ".join(words))) <= flags, f"{page.name}: {line}"


def test_the_settings_in_the_manual_are_valid_and_complete(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    file = tmp_path / "smartalarm/config.toml"
    file.parent.mkdir()
    assert str(file) == str(paths.config_file())
    for page in PAGES:
        # A block that begins with [project is part of a pyproject.toml.
        for block in re.findall(r"```toml\n(?!\[project)(.*?)```", page.read_text(), re.DOTALL):
            file.write_text(block)
            assert not settings.load().problems, page.name
    table = (CHECKOUT / "docs/settings.md").read_text()
    assert [name for name in settings.NAMES if f"`{name}`" not in table] == []
