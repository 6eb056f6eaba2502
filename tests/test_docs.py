import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]


def test_the_state_diagram_is_the_transition_table():
    diagram = subprocess.check_output([sys.executable, CHECKOUT / "scripts/state-diagram"], text=True)
    assert f"```mermaid\n{diagram}```" in (CHECKOUT / "docs/ringing.md").read_text()
