"""Plugs the phone into the daemon."""

from smartalarmd.features.phone import handlers  # noqa: F401
from smartalarmd.features.phone.check import PhoneCheck
from smartalarmd.features.phone.service import PhoneBackup
from smartalarmd.runtime.feature import Feature, Host


def start(host: Host) -> Feature:
    backup = PhoneBackup(host.engine, host.session, host.announce)
    return Feature(
        backup,
        backup.observe,
        checks=(PhoneCheck(host.engine, backup).phone,),
        flags=lambda: {"phone_may_ring": backup.may_ring},
        check_setting=backup.check_setting,
    )
