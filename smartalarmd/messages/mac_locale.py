"""A Mac's own languages and region. A program that Finder or launchd starts is given no LANG."""

import os


def read() -> str:
    """In the form of `language.system`. Other systems have no such file, and give an empty text."""
    try:
        with open(os.path.expanduser("~/Library/Preferences/.GlobalPreferences.plist"), "rb") as file:
            import plistlib  # Every command comes here, and pays for what it imports.

            preferences = plistlib.load(file)
    except (OSError, ValueError):
        return ""
    languages = ":".join(one.replace("-", "_") for one in preferences.get("AppleLanguages", ()))
    return f"{languages} {preferences.get('AppleLocale', '').partition('@')[0]}".rstrip()
