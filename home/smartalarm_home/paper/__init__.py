"""The errand's card on paper. The command line and the home window both make it here."""

# This keeps pygame's greeting off standard output, where the card's JSON goes.
from smartalarm_games import window  # noqa: F401
