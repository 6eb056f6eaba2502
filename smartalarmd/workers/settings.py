"""Puts one setting back as it was, for `undo`. Its arguments are JSON on stdin."""

import json
import sys

from smartalarmd.protocol import Refused
from smartalarmd.storage import settings_editing

if __name__ == "__main__":
    try:
        settings_editing.restore(**json.load(sys.stdin))
    except Refused as refusal:
        sys.exit(refusal.cause)
