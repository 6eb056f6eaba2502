"""The findings of `doctor`, and their advice."""

from smartalarmd.messages.catalogue import Wording, _

WORDING = {
    "woke_on_time": _("The machine slept, and woke on time."),
    "turn_wake_off": Wording(
        _("Set wake = false in the settings, so that it is kept awake instead."),
        window=_("Turn waking off in the settings, so that it is kept awake instead."),
    ),
    "no_wake_timer": _("No wake timer can be set, so the machine was not suspended."),
    "did_not_sleep": _("The machine did not go to sleep, so nothing was shown."),
    "woke_otherwise": _("The machine woke {span:span} off its time, so not by the timer."),
    "hand_over": Wording(
        _("Run `alarm service install`, which hands over to a daemon like this command."), window=""
    ),
    "see_logs_and_install": Wording(
        _("See `alarm service logs`, and run `alarm service install`."), window=""
    ),
    "cannot_run": _("The checks cannot run here: {cause}"),
    "reinstall": _("Install Smart Alarm again."),
    "too_slow": _("it took too long"),
    "sound_is_private": _(
        "The service may not be allowed to read {path} in {folder}. A built-in tone would play instead."
    ),
    "device_is_slow": _("There is no sound device that answers in time, so an alarm would be silent now."),
    "device_is_barred": _("There is no sound device that you may use now, so the alarm would be silent."),
    "no_device": _("There is no sound device, so the alarm would be silent."),
    "move_sound": Wording(
        _("Move it to Music, and choose it with `alarm edit ALARM --sound`."),
        window=_("Move it to Music, and choose it again."),
    ),
    "unplug_or_uncap": Wording(
        _(
            "Unplug them, or choose a speaker with --output. If they are speakers, set `uncapped_outputs "
            "= [{setting}]`."
        ),
        window=_("Unplug them. If they are really speakers, say so, and they get the full volume."),
        action="uncap",
        button=_("They are speakers"),
    ),
    "volume_is_set": _("The output is unmuted and set to {percent}% for the ring."),
    "others_get_louder": _("Other sound gets louder with it."),
    "only_there": _("only there"),
    "others_later": _("and on the other outputs only later"),
    "plays_on": _("It plays on {name}."),
    "plays_on_default": _("It plays on the default output."),
    "try_again": _("Try again. If it stays so, restart the computer."),
    "check_radio": Wording(
        _("Check the network and the address, or choose another with `alarm edit ALARM --sound`."),
        window=_("Check the network, or choose another sound."),
    ),
    "put_sound_back": Wording(
        _("Put it back, or choose another with `alarm edit ALARM --sound`."),
        window=_("Put it back, or choose another sound."),
    ),
    "sound_fails": _("{sound}: {problem}. A built-in tone plays instead."),
    "sound_plays": _("{sound} plays."),
    "tracks_missing": _("Only {found} of the {listed} tracks of {path} are there."),
    "volume_is_fixed": _("The system's volume cannot be set, so a muted machine stays muted."),
    "headphones": _("It plays on headphones, at {limit}% at most, {spread}."),
    "cap_is_lifted": Wording(
        _("It looks like headphones, but uncapped_outputs lifts the {limit}% cap."),
        window=_("It looks like headphones, but you have said that they are speakers."),
    ),
    "stays_elsewhere": _("An alarm that is moved elsewhere stays there."),
    "speakers_later": _("and on the speakers only later"),
    "output_missing": _("{wanted} is not there, so it plays on {name}."),
    "only_logged_in": _("It plays on {name}, but only while you are logged in."),
    "put_tracks_back": _("Put the others back, or save the playlist again on this machine."),
    "others_stay_quiet": _("Other sound is kept as quiet as it was."),
    "check_again": Wording(
        _("Run `alarm doctor` again. If it stays so, see `alarm service logs`."),
        window=_("Check again in a moment."),
    ),
    "unchecked": _("The {check} check could not be made: {reason:clause}."),
    "the_player": _("sound player"),
    "the_next_daemon": _("next daemon"),
    "install_again": Wording(
        _("Install Smart Alarm again, and then run `alarm service install`."),
        window=_("Install Smart Alarm again."),
    ),
    "parts_start": _("The programs that a ring needs can start."),
    "install_this_one": Wording(
        _("Run `alarm service install` with the installation and the folders that you mean to use."),
        window=_("Install it again to use this copy."),
        action="install",
        button=_("Install the service"),
    ),
    "the_window": _("game's window"),
    "file_is_private": _("The service may not be allowed to read {path} in {folder}."),
    "move_file": _("Move it elsewhere, such as into your home folder."),
    "part_fails": _("The {part} cannot start ({cause})."),
    "broken": _("The installation is broken."),
    "no_manager": Wording(
        _("There is no {manager} here to install it in."),
        window=_("This computer cannot run the service, so open Smart Alarm after each restart."),
    ),
    "running": Wording(_("The daemon is running."), window=_("Smart Alarm is running in the background.")),
    "zone": _("Alarms follow {zone}, where it is {now:clock} now."),
    "set_up": Wording(
        _("Run `alarm setup`, or only `alarm service install`."),
        window=_("The service starts Smart Alarm in the background whenever you log in."),
        action="install",
        button=_("Install the service"),
    ),
    "serves_others": _("The service is for the alarms in {folder}, so these do not ring after a reboot."),
    "switched_off": Wording(
        _("The service is switched off, so the daemon does not start by itself."),
        window=_("The service is switched off, so Smart Alarm does not start by itself."),
    ),
    "starts_at_login": Wording(
        _("The daemon starts at login, so stay logged in. A locked screen is fine."),
        window=_("Smart Alarm starts at login, so stay logged in. A locked screen is fine."),
    ),
    "battery_low": _("The machine is on battery, at {charge}%, which may not last until the ring."),
    "battery_lasts": _("The machine is on battery, at {charge}%. That lasts until the ring."),
    "zone_pinned": Wording(
        _("TZ pins the daemon there."), window=_("They stay in that zone when you travel.")
    ),
    "unset_zone": Wording(
        _("Start the daemon with no TZ, if you travel."), window=_("The service follows the computer's zone.")
    ),
    "settings_are_fine": _("The settings have no mistakes."),
    "start_daemon": Wording(
        _("Run `alarm list`, which starts it."), window="", action="start", button=_("Start it")
    ),
    "not_running": Wording(
        _("The daemon is not running, so no alarm rings."),
        window=_("Smart Alarm is not running in the background, so no alarm rings."),
    ),
    "service_running": _("The {manager} service is running."),
    "serve_these": Wording(
        _("To have it serve these instead, run `alarm service install`."),
        window=_("Install it again to have it serve these."),
        action="install",
        button=_("Install the service"),
    ),
    "service_stopped": _("The service is installed but is not running."),
    "starts_at_boot": Wording(
        _("The daemon starts at boot."), window=_("Smart Alarm starts with the computer.")
    ),
    "battery_lasts_asleep": _(
        "The machine is on battery, at {charge}%. That lasts until the ring if it sleeps."
    ),
    "check_the_disk": Wording(
        _("Check `alarm list`, and the disk that holds {folder}."),
        window=_("Check your alarms, and that the disk has room."),
    ),
    "store_is_in": Wording(_("The alarms are in {path}."), window=_("The alarms are saved.")),
    "mend_settings": Wording(
        _("Mend the file. Alarms ring meanwhile."),
        window=_("It is passed over, and alarms still ring."),
        action="settings",
        button=_("Open settings"),
    ),
    "rings_next": _("It rings next {when}."),
    "no_service": _("There is no service, so nothing rings after a reboot or a crash."),
    "no_start": Wording(
        _("The daemon does not start by itself."), window=_("Smart Alarm does not start by itself.")
    ),
    "plug_it_in": _("Plug it in."),
    "no_alarm": _("No alarm is set."),
    "show_the_desktop": Wording(
        _('Run any `alarm` command at the desktop, or set interface = "terminal".'),
        window=_("The alarm still sounds. Log out and in again."),
    ),
    "no_display": Wording(
        _("No display took the window, so the game must be played with `alarm dismiss`."),
        window=_("The game's window could not open."),
    ),
    "cannot_notify": Wording(
        _("No notification server answers, so a missed alarm shows only in `alarm history`."),
        window=_("No notification server answers, so a missed alarm shows only in the history."),
    ),
    "start_notifier": _("Start one, such as dunst or mako."),
    "no_window_wanted": Wording(
        _("No window is wanted: `alarm dismiss` plays in a terminal."),
        window=_("No window is wanted: the game is played in a terminal."),
    ),
    "window_opens": _("The game's window can open."),
    "can_notify": _("Notifications can be sent. The system's settings may still hide them."),
    "start_sound_server": _("Start PipeWire or PulseAudio, or connect a sound card."),
    "volume_up_or_pactl": _("Leave the volume up, or install pactl (pulseaudio-utils)."),
    "install_pactl": _("Install pactl (pulseaudio-utils)."),
    "join_audio_group": Wording(
        _("Stay logged in, or run `sudo usermod -aG {group} $USER` and restart the machine."),
        window=_("Stay logged in."),
    ),
    "do_not_sleep": _("Do not let it sleep."),
    "no_hardware_clock": _("it shows no hardware clock that can wake it"),
    "wakeup_disabled": _("waking is not enabled in {able}/device/power/wakeup"),
    "not_kept_awake": Wording(_("keep_awake is off."), window=_("Keeping it awake is turned off.")),
    "waking_is_off": _("Waking from sleep is turned off."),
    "turn_wake_on": Wording(
        _("Or set wake = true."), window="", action="settings", button=_("Open settings")
    ),
    "cannot_wake": _("This machine cannot be woken from sleep."),
    "waking_needs": Wording(_("Waking needs a user manager of systemd 254 or later."), window=""),
    "cannot_keep_awake": _("It cannot be kept awake either."),
    "kept_awake": _("It is kept awake for the last {span:span} before a ring."),
    "leave_lid_open": _("Leave it awake, with its lid open."),
    "may_not_wake": _("A wake timer may not wake this machine, because {doubt}."),
    "try_wake_test": Wording(_("`alarm doctor --wake-test` shows whether it wakes."), window=""),
    "is_woken": _("If the machine is asleep, it is woken {early:span} early."),
    "connect_speaker": _("Connect a speaker."),
    "volume_up": _("Leave the volume up."),
    "schedule_wakes": Wording(_("Run `alarm service wake`."), window=_("Leave it open and awake.")),
    "mac_is_woken": _("If the Mac is asleep with its lid open, it is woken {early:span} early."),
    "mac_kept_awake": _("It is kept awake for the last {span:span} before a ring, if its lid is open."),
    "wakes_run_out": _("The scheduled wakes run out within a few days."),
    "no_wake_scheduled": _("No wake from sleep is scheduled."),
}
