"""The options of an alarm, and reading them as people type them."""

from smartalarmd.options.kinds import LONGEST_CHAIN
from smartalarmd.options.record import NAMES, Options, as_typed, read_option, read_options
from smartalarmd.text.values import (
    HOUR,
    LONGEST_NAME,
    is_off,
    nearest,
    read_name,
    span,
    switch,
    text,
    whole,
    write_span,
)
from smartalarmd.text.words import is_control

__all__ = ["NAMES", "Options", "as_typed", "read_option", "read_options"]
__all__ += ["HOUR", "LONGEST_CHAIN", "LONGEST_NAME"]
__all__ += ["is_control", "is_off", "nearest", "read_name", "span", "switch", "text", "whole", "write_span"]
