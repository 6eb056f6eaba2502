"""The daemon, its service and the programs that they run."""

from smartalarmd.messages.catalogue import Wording, _

WORDING = {
    "the_daemon": _("The daemon"),
    "other_version": _("The daemon is version {theirs}, and this command is {ours}."),
    "the_service": _("The service"),
    "install": Wording(
        _("Run `alarm service install`."), window="", action="install", button=_("Install the service")
    ),
    "start": Wording(_("Run `alarm service start`."), window="", action="start", button=_("Start it")),
    "not_running": _("The daemon is not running."),
    "not_replaced": _("The daemon is of an earlier version, and was not replaced. {strip}"),
    "request_too_large": _("That request is larger than 1 MiB, the most that the daemon takes."),
    "daemon_gone": _("The daemon has gone away."),
    "no_answer": _("The daemon does not answer."),
    "nothing_written": Wording(
        _("nothing can be written in {data_dir}. Run `smartalarmd` to see why."),
        window=_("nothing can be written in {data_dir}."),
    ),
    "did_not_start": _("The daemon did not start."),
    "does_not_stop": _("The daemon (pid {pid}) does not stop."),
    "did_not_start_see_log": _("The daemon did not start. See {log_file}."),
    "stop_the_tone": Wording(_("If a plain tone sounds, `alarm service stop` ends it."), window=""),
    "could_not_start": _("The daemon could not start: {last_log_line}"),
    "starts_at_login": _("It starts whenever you log in."),
    "installed_unasked": Wording(
        _(
            "Installed the {name} service, so that alarms outlast a restart. {starts} To undo that, run "
            "`alarm service uninstall`."
        ),
        window=_("Smart Alarm now starts by itself. The settings can turn that off."),
    ),
    "starts_at_boot": _("It starts at boot, with no login."),
    "not_installed": _("The service is not installed."),
    "not_installed_because": _("The service could not be installed. {failure}"),
    "worker_failed": _("A worker failed ({failure})."),
    "program_failed": Wording(_("`{program}` failed: {printed}"), window="{printed}"),
    "no_such_program": Wording(
        _("`{command}` is not installed on this machine."),
        window=_("The program {command} is not installed on this machine."),
    ),
    "cannot_run": Wording(
        _("Cannot run `{command}`: {strerror}."), window=_("The program {command} cannot run: {strerror}.")
    ),
    "program_hangs": Wording(
        _("`{command}` did not answer."), window=_("A program of the system did not answer.")
    ),
    "start_with_session": Wording(
        _("Add `{daemon_command}` to your session's start-up programs."), window=""
    ),
    "python_gone": _("{subject} runs {python}, which no longer exists."),
    "other_data": _("{subject} uses another data folder: {theirs}, not {ours}."),
    "other_settings": _("{subject} reads other settings: {theirs}, not {ours}."),
    "other_python": _("{subject} runs another installation: {theirs}, not {ours}."),
    "cannot_write": _("Cannot write {file}: {strerror}."),
    "cannot_remove": _("Cannot remove {file}: {strerror}."),
    "worker_hangs": _("There was no answer within {seconds:g} seconds."),
    "only_for_a_mac": _("Only a Mac needs this. Here the daemon sets its own wake timer."),
    "see_doctor": Wording(_("See `alarm doctor`."), window=""),
    "no_command": _("The service's file names no command."),
    "stops_at_logout": _("It stops when you log out."),
    "no_systemd": _("No systemd user manager answers here, so there is nowhere to install the service."),
    "enable_lingering": Wording(_("To keep it running, run `sudo loginctl enable-linger $USER`."), window=""),
    "pmset_failed": Wording(
        _("`sudo pmset schedule` failed, so not every wake is scheduled."),
        window=_("It needs an administrator's password, which this window cannot ask for."),
    ),
    "allow_local_network": _(
        "Allow Smart Alarm in System Settings, under Privacy & Security > Local Network."
    ),
    "allow_login_item": _("See that it is allowed in System Settings, under General > Login Items."),
    "private_installation": _(
        "Smart Alarm is installed in {folder}, which macOS does not let a service read."
    ),
    "not_unloaded": _("launchd has not unloaded {label} after {unload_seconds} s."),
    "move_installation": Wording(
        _("Move it elsewhere, or install it with `uv tool install`."), window=_("Move it elsewhere.")
    ),
    "see_logs": Wording(_("See `alarm service logs`."), window=""),
}
