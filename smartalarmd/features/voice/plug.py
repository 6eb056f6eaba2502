"""Plugs the voice into the daemon."""

from smartalarmd.features.voice.service import Voice, voice
from smartalarmd.runtime.feature import Feature, Host


def start(host: Host) -> Feature:
    speaker = Voice(host.engine, host.desktop)
    return Feature(observe=speaker.observe, checks=(voice,), quick_checks=(voice,))
