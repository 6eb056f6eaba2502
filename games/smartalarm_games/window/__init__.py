"""The pygame front end: the loop, the theme and the widgets."""

import os

# pygame greets on standard output when imported, and this package is always imported first.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
