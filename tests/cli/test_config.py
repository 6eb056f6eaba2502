"""The settings, as editors save them and as `alarm config` changes them."""

import json
import subprocess

import pytest

SETTINGS = 'late_limit = "30m"\n\n[defaults]\ngame = "wordle"\nskip_holidays = true\n'


@pytest.mark.parametrize(
    "content",
    [
        SETTINGS.replace("\n", "\r\n").encode("utf-8-sig"),
        SETTINGS.encode("utf-16"),
        SETTINGS.upper().replace("TRUE", "true"),
        SETTINGS.replace("_", "-"),
    ],
    ids=["bom-crlf", "utf-16", "upper-case", "hyphens"],
)
def test_settings_as_editors_save_them(user, content):
    user.configure(content)
    shown = user.json("config")
    assert (shown["late_limit"], shown["defaults"]["game"], shown["defaults"]["skip_holidays"]) == (
        "30m",
        "wordle",
        True,
    )


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ('\nlate_limt = "1h"', "line 2: There is no setting 'late_limt'. Did you mean late_limit?"),
        ("[defaults]\nvolme = 3", "line 2: There is no option 'volme'. Did you mean volume?"),
        ('game = "wordle"', "belongs under [defaults]"),
        ("late_limit = 30", "needs a unit"),
        ("wake = true\nWAKE = false", "set twice"),
        ("\n\ninterface = terminal", "line 3"),
    ],
)
def test_a_mistake_in_the_settings_is_named(user, content, problem):
    user.configure(content)
    assert problem in user.alarm("config", expect=1).stderr


@pytest.mark.usefixtures("afternoon")
def test_the_clock_setting_holds_for_people_and_not_for_programs(user):
    user.alarm("add", "19:30", saying="at 19:30")
    user.alarm("config", "set", "clock", "12", saying='clock = "12h"')
    for command in ("list", "next", "status", "show 1"):
        said = user.alarm(*command.split()).stdout
        assert "7:30 pm" in said and "19:30" not in said
    user.alarm("add", "19:30", expect=1, saying="7:30 pm")  # The daemon words this refusal.
    assert user.json("list")[0]["time"] == "19:30:00"
    assert user.json("config", "unset", "clock") == {"key": "clock", "value": "locale"}
    user.alarm("list", saying="19:30")


@pytest.mark.usefixtures("afternoon")
def test_the_locale_chooses_the_clock_by_default(user, tmp_path):
    source = tmp_path / "twelve"
    days, months = ";".join(['"d"'] * 7), ";".join(['"m"'] * 12)
    source.write_text(
        f'LC_TIME\nabday {days}\nday {days}\nabmon {months}\nmon {months}\nam_pm "AM";"PM"\n'
        'd_t_fmt "%c"\nd_fmt "%D"\nt_fmt "%r"\nt_fmt_ampm "%I:%M:%S %p"\nEND LC_TIME\n'
    )
    subprocess.run(["sh", "-c", f"localedef -c -i {source} {tmp_path}/xx_US"], capture_output=True)
    if not (tmp_path / "xx_US/LC_TIME").exists():
        pytest.skip("This needs glibc's localedef: apt install libc-bin")
    user.ask("add", when="19:30")
    user.alarm("list", env={"LOCPATH": str(tmp_path), "LC_TIME": "xx_US"}, saying="7:30 pm")
    user.alarm("list", env={"LC_TIME": "not_installed"}, saying="19:30")


def test_config_refuses_a_bad_value_with_its_cause(user):
    for line, cause in {
        "game wordel": "Did you mean wordle",
        "sound gone.mp3": "no such file",
        "volume -5": "1 to 100",
    }.items():
        user.alarm("config", "set", *line.split(), expect=2, saying=cause)
    assert json.loads(user.alarm("--json", "config", "set", "snooze", "7", "min").stdout)["value"] == "7m"


def test_days_off_that_cannot_be_read_are_refused_when_they_are_set(user):
    user.alarm("config", "set", "holidays", "Narnia", expect=2, saying="'Narnia'")
    user.alarm("config", "set", "holidays", "nope.ics", expect=2, saying="nope.ics")
    assert user.json("config")["holidays"] == []
