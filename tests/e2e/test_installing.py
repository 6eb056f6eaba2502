"""What a newcomer installs works outside the checkout, with no compiler."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness import unavailable

CHECKOUT = Path(__file__).parents[2]


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.long
def test_it_installs_and_rings(user, screen, audio, tmp_path, source):
    if not os.environ.get("CI"):
        pytest.skip("it downloads packages; set CI=1 to run it")
    if not (CHECKOUT / ".git").exists():
        unavailable("needs a git clone")
    programs = tmp_path / "venv/bin"

    def run(*command):
        subprocess.run(command, check=True, cwd=tmp_path, env=os.environ | {"CC": "false"})

    if not shutil.which("uv"):
        unavailable("needs uv")
    run(sys.executable, "-m", "venv", "--without-pip", "venv")
    package = f"smartalarm @ git+file://{CHECKOUT}"
    if source == "wheel":
        run("uv", "build", "-q", "--wheel", "--python", sys.executable, "--out-dir", ".", CHECKOUT)
        [package] = tmp_path.glob("*.whl")
    only_wheels = ("--only-binary=:all:", *["--no-binary=smartalarm"] * (source == "git"))
    run("uv", "pip", "install", "-q", *only_wheels, "--python", programs / "python", package)
    user.env["PATH"] = f"{user.mocks}:{programs}:/usr/bin:/bin"

    user.add("+1s", "--game", "wordle")
    assert user.processes(str(programs))
    audio.ears.wait_for_sound()
    screen.win_wordle()
    audio.ears.wait_for_silence()

    user.mock("systemctl")
    user.run(programs / "python", "-c", "from smartalarmd import platform; platform.service().install()")
    assert str(programs) in (user.home / ".config/systemd/user/smartalarm.service").read_text()
