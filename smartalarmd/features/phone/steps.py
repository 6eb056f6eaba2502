"""What a user is told about the phone, in the terminal and in the window alike.

The labels in quotes are those of the ntfy apps. docs/phone.md lists the pages that the steps come from.
"""

from urllib.parse import urlsplit

from smartalarmd.messages.language import tr

ANDROID = (
    tr("Install ntfy from Google Play or F-Droid."),
    tr(
        "Scan the code to subscribe. Or tap + in the app, and type the topic, which is the address's "
        "last part. For any server but ntfy.sh, give that too."
    ),
    tr(
        'Turn on "Instant delivery" for the topic, if it is offered, and let ntfy ignore battery '
        "optimization. Otherwise a sleeping phone may get the message hours late."
    ),
    tr('In the app\'s settings, turn on "Keep alerting for highest priority".'),
    tr(
        'Under "Channel settings", open "Max priority". Let it override Do Not Disturb, '
        "and choose a loud sound."
    ),
    tr("Turn up the phone's alarm volume, which the repeating sound uses, and its notification volume."),
)

IOS = (
    tr("Install ntfy from the App Store, and allow its notifications and sounds."),
    tr(
        "Tap + in the app, and type the topic, which is the address's last part."
        " For any server but ntfy.sh, give that too. The code is for Android only."
    ),
    tr("In the iPhone's settings, under Focus, allow ntfy in Sleep and in Do Not Disturb."),
    tr("If the app's settings offer critical alerts, turn them on. If not, keep silent mode off at night."),
)

IOS_LIMITS = tr(
    "An iPhone plays one short sound, and cannot keep ringing, so it may not wake you. "
    "Without critical alerts, which version 1.7 of the app lacks, it makes no sound in silent mode. "
    "A server of your own reaches it in time only if its upstream-base-url is https://ntfy.sh."
)

LOGIN = tr(
    "This topic needs a login, which the code does not hold. The apps take a user name and a password, "
    'and no token. Add them in the app\'s settings, under "Manage users" on Android or "Users" on an iPhone.'
)


def subscribe_link(address: str) -> str:
    """The link that makes the Android app subscribe. An https link would only open a web page."""
    parts = urlsplit(address)
    server = parts.netloc.rpartition("@")[2]
    return f"ntfy://{server}{parts.path}" + ("?secure=false" if parts.scheme == "http" else "")


def what_leaves(names_setting: str) -> tuple[str, ...]:
    return (
        tr("The server sees the topic's name and this machine's IP address."),
        tr("It sees the time of each message, and so your wake-up times for three days ahead."),
        tr("It sees each move and cancellation, and so when you snooze and when you get up."),
        tr("No alarm's name is sent, unless you turn on {setting}.", setting=names_setting),
        tr("Anyone who knows the topic can read it and can ring your phone, so keep it secret."),
    )
