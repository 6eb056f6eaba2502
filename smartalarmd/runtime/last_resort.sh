#!/bin/sh
# Smart Alarm's last resort: a plain tone for an alarm that cannot ring in the usual way.
# It needs no Python, so that it still works when the installation is broken or gone.
#
#   sound.sh stop        Stop the tone, and put the volume back.
#   sound.sh off         Also forget the coming alarms, and remove the service.
#   sound.sh restore     Only put the volume back.
#   sound.sh WHY         Play the tone once, if an alarm is due.
#   sound.sh WHY beside  The same, beside a daemon whose game still ends the ring.
#   sound.sh WHY wait    Stand in for the daemon, until it can run again or no alarm is left.
#
# Each line of `plan` has the first and the last instant at which to begin, an alarm's id and its key.
cd "$(dirname "$0")" || exit
why=$1 mode=$2 me="sh \"$PWD/sound.sh\""
TONE_SECONDS=@SECONDS@

@PLATFORM@
play() { @PLAY@; }
daemon() { exec @DAEMON@ "$@"; }
quietly() { (LC_ALL=C && export LC_ALL && "$@") </dev/null >/dev/null 2>&1; }

turn_up() {
    [ ! -e volume ] || return
    before=$(read_volume)
    raise_volume
    printf '%s\n%s\n' "$before" "$(read_volume)" >volume
}

# A volume that someone has changed since is left alone.
restore() {
    [ -e volume ] || return
    { read -r before && read -r raised; } <volume
    rm volume
    # shellcheck disable=SC2086
    [ -z "$before" ] || [ "$(read_volume)" != "$raised" ] || set_volume $before
}

stop() {
    now=$(date +%s)
    while read -r start end _; do
        [ "$now" -lt "$start" ] || [ "$now" -ge "$end" ] || : >"stopped-$start"
    done <plan
    [ ! -s playing ] || kill "$(cat playing)"
    rm -f playing
    restore
}

tell() {
    title="Smart Alarm: time to wake up" text="This plain tone sounds because $why."
    if [ "$mode" = beside ]; then
        notify "$title" "$text If the game does not stop it, run: $me stop"
    elif notify_with_stop "$title" "$text To stop it, choose Stop, or run: $me stop"; then
        stop
    fi
}

# `stop` ends the player by its id, and then no other player is tried.
play_once() {
    [ ! -e "stopped-$start" ] || return 0
    "$@" tone.wav &
    echo $! >playing
    wait $!
    status=$?
    rm -f playing
    return $status
}

# This sets `state` to sounding, waiting or done.
sound_if_due() {
    now=$(date +%s) state="done"
    while read -r start end alarm key; do
        began=
        [ ! -s "sounded-$start" ] || read -r began _ <"sounded-$start"
        [ -z "$began" ] || end=$((began + TONE_SECONDS))
        { [ "$now" -lt "$end" ] && [ ! -e "stopped-$start" ]; } || continue
        state=waiting
        [ "$now" -ge "$start" ] || continue
        if [ ! -e "sounded-$start" ]; then
            # Where no mark can be written, the time is counted from the start, so that the tone still ends.
            if echo 2>/dev/null >"sounded-$start"; then
                echo "Smart Alarm: a plain tone sounds, because $why. To stop it, run: $me stop" >&2
                quietly tell &
            elif [ "$now" -ge $((start + TONE_SECONDS)) ]; then
                continue
            fi
        fi
        [ -n "$KEEP_VOLUME" ] || quietly turn_up
        if quietly play; then
            [ -n "$began" ] || echo "$now $alarm $key $why" 2>/dev/null >"sounded-$start"
            state=sounding
            return
        fi
    done <plan
    [ ! -e volume ] || quietly restore
}

stand_in() {
    trap 'quietly restore; exit' TERM
    echo $$ >waiting
    notice="Alarms cannot ring as usual, because $why. The next ring of each will be a plain tone."
    notice="$notice Install Smart Alarm again, or to be rid of it, run: $me off"
    echo "Smart Alarm: $notice" >&2
    waited=0
    quietly daemon --check || was_gone=yes
    while [ "$(cat waiting 2>/dev/null)" = $$ ]; do
        sound_if_due
        ! is_service || [ $((waited % 10)) != 0 ] || quietly report_alive
        waited=$((waited + 1))
        [ $state != sounding ] || continue
        [ $state != "done" ] || is_service || exit
        # An upgrade takes the installation away for a moment, so nothing is said or ended at once.
        if [ $((waited % 10)) = 0 ]; then
            if quietly daemon --check; then
                # A daemon that starts and then fails is tried only once a minute.
                [ -z "$was_gone" ] && [ $waited -lt 60 ] || daemon
            elif [ $state = "done" ]; then
                echo "Smart Alarm: no alarm is left, so the service ends." >&2
                [ -e told ] || { echo >told && quietly notify "Smart Alarm has ended" "No alarm rings, because $why."; }
                end_service
            fi
            [ -e told ] || { echo >told && quietly notify "Smart Alarm cannot run" "$notice" & }
        fi
        sleep 1
    done
}

case $why in
stop | restore) quietly "$why" ;;
off)
    quietly stop
    : >plan
    if grep -qsF "$(dirname "$(dirname "$PWD")")" @SERVICE@; then
        quietly disable_service
        rm -f @SERVICE@
        quietly end_service
    fi
    rm -f waiting
    echo "No alarm rings any more. They are kept in $(dirname "$PWD")."
    ;;
*) if [ "$mode" = wait ]; then stand_in; else sound_if_due; fi ;;
esac
exit 0
