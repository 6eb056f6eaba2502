"""The built-in tones, and how loud a player should be. The daemon and its players share them."""

STREAM_NAME = "Smart Alarm"  # The sound server shows this name for our players.
