"""Why a sound cannot be played. Each follows the sound's name."""

from smartalarmd.messages.catalogue import _

WORDING = {
    "kept_out": _(
        "the system keeps the daemon out of {folder}, so the file must be elsewhere, such as in Music"
    ),
    "unreadable": _("it could not be read ({cause:clause})"),
    "not_sound": _("it is not a WAV, MP3, M4A, AAC, OGG, FLAC or Opus file that can be played"),
    "not_a_file": _("it is not a file"),
    "empty": _("it is empty"),
    "not_permitted": _("operation not permitted"),
    "other_playlist": _(
        "it is a kind of playlist that cannot be read. Those that work are M3U, M3U8 and PLS"
    ),
    "encrypted": _("it is an encrypted HLS stream"),
    "too_slow": _("it gave no sound within {check_seconds} seconds"),
    "ended": _("it has ended"),
    "decoder_failed": _("the decoder failed ({error})"),
    "neither": _("it sends neither sound nor a playlist"),
    "no_music": _("it has no music in it"),
    "no_track_plays": _("none of its tracks can be played ({first_problem})"),
    "silent": _("it is silent for its first {opening_seconds} seconds"),
    "track_problem": "{track}: {problem}",
}
