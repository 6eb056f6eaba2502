"""Why a spreadsheet cannot be read."""

from smartalarmd.messages.catalogue import _

WORDING = {
    "unreadable": _("{name} is damaged, or is not a spreadsheet in CSV, xlsx or ods."),
    "old_or_locked": _("{name} is an old Excel file, or has a password. Save it as xlsx with no password."),
    "too_many_cells": _("{name} has more than {most} cells."),
    "too_large_unzipped": _("{name} is larger than {most} MB once it is unzipped."),
}
