"""A Mac's own languages and region. A program that Finder or launchd starts is given no LANG."""

import os
import plistlib


def read() -> str:
    try:
        with open(os.path.expanduser("~/Library/Preferences/.GlobalPreferences.plist"), "rb") as file:
            preferences = plistlib.load(file)
    except (OSError, ValueError):
        return ""
    languages = ":".join(one.replace("-", "_") for one in preferences.get("AppleLanguages", ()))
    return f"{languages} {preferences.get('AppleLocale', '').partition('@')[0]}".rstrip()
