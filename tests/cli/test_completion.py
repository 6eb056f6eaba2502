"""Completion in real shells."""

import pytest

from tests.harness import need

COMPLETERS = {
    "bash": 'eval "$(alarm completion bash)"; COMP_WORDS=({line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); '
    '_alarm_completion alarm; echo "${{COMPREPLY[@]}}"',
    "fish": "alarm completion fish | source; complete --do-complete '{line}'",
    "zsh": 'compdef() {{ :; }}; compadd() {{ echo $completions; }}; eval "$(alarm completion zsh)"; '
    "words=({line}); CURRENT=$#words; _alarm_completion; true",
}


@pytest.mark.parametrize("shell", COMPLETERS)
@pytest.mark.usefixtures("afternoon")
def test_completion_knows_alarms_and_games(linux, user, shell):
    need(**{shell: shell})
    user.add("7:00", "--name", "Work")
    user.add("8:00", "--name", "W$(touch hacked)")
    for line, expected in (("alarm off W", ["Work"]), ("alarm add 7 --game wordl", ["wordle"])):
        assert user.run(shell, "-c", COMPLETERS[shell].format(line=line)).stdout.split() == expected


def test_completion_knows_sounds_repeats_and_outputs(user, audio):
    for line, expected in (
        ("--sound ch", ["chimes"]),
        ("--repeat week", ["weekdays", "weekends", "weekly"]),
        ("--repeat mon,t", ["mon,tue", "mon,thu"]),
        ("--output sp", ["speakers"]),
    ):
        assert (
            user.run("bash", "-c", COMPLETERS["bash"].format(line=f"alarm add 7 {line}")).stdout.split()
            == expected
        )
    assert user.status()["state"] == "down"
