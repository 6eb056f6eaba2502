"""Listening for our own sound, because a speaker can be dead while the sound server looks healthy."""
