"""The screens for when no alarm is ringing."""
