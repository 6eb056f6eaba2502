#!/bin/bash
# Hears the alarm's own sound after a suspend before it and in mid-ring, a clock step, a change of zone, a reboot
# and a power cut.
#
# It suspends, sets the clock and reboots: run it ONLY in a throw-away virtual machine.
# docs/reliability.md says what that machine must provide.
set -euo pipefail
[ -n "${VM_BOOT:-}" ] || { echo "This is for a throw-away virtual machine only." >&2; exit 2; }
export PATH=~/venv/bin:$PATH

fail() { echo "FAILED: $*"; ps -eo etimes,times,ni,args --sort=-times | head; alarm service logs; exit 1; }
field() { python3 -c "import json, sys; print(json.load(sys.stdin)$1)"; }
state() { alarm status --json | field "['state']"; }
asleep() { python3 -c 'import time; print(int(time.clock_gettime(time.CLOCK_BOOTTIME) - time.monotonic()))'; }
is_sounding() { [[ $(listen 2 | field "['first_sound']") == [0-9]* ]]; }

# The usual sound comes from our player, and the last resort's tone from paplay.
is_usual() {
    streams=$(pactl list sink-inputs)
    [[ $streams == *'process.binary = "python'* && $streams != *pacat* ]] && is_sounding
}

heard_after() {
    since=$SECONDS
    until is_sounding; do  # The ring may still be two minutes away.
        [ $((SECONDS - since)) -lt 300 ] || fail "silent after $1"
    done
    since=$SECONDS
    until is_usual && is_usual; do
        # It must do so before the last resort ends. The pause leaves the processor to the player.
        [ $((SECONDS - since)) -lt 150 ] || fail "the usual sound did not take over after $1"
        sleep 3
    done
    echo "heard after $1, and the usual sound within $((SECONDS - since)) s of that"
}

# Ends the ring as a person would, by typing back the words.
stop_it() {
    python3 -c '
import subprocess
stop = subprocess.Popen(["alarm", "stop"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
stop.communicate(stop.stdout.readline().partition(": ")[2])
raise SystemExit(stop.returncode)'
    while is_sounding; do :; done
}

case $VM_BOOT in
1)
    python3 -m venv ~/venv
    pip install --quiet --no-index share/*.whl
    mkdir -p ~/.config/smartalarm
    # On a slow machine the usual round would end, and fall silent, before the steps in it are over.
    printf 'interface = "terminal"\n[defaults]\nfade = "0s"\nring = "30m"\n' >~/.config/smartalarm/config.toml
    # This alone must install the service, which the later boots rely on.
    alarm add in 260s
    alarm doctor
    sudo systemctl suspend
    until [ "$(asleep)" -gt 3 ]; do sleep 1; done
    left=$(($(date -d "$(alarm status --json | field "['next']")" +%s) - $(date +%s)))
    echo "woke by itself after $(asleep) s asleep, $left s before the ring"
    [ "$left" -gt 60 ] || fail "it woke too late"
    heard_after "a suspend"
    systemd-inhibit --list | grep "Smart Alarm" || fail "nothing holds the machine awake"

    # This goes past logind and its locks, as a desktop can. The wait shows that the wake has rolled on.
    sleep 50
    [ "$(systemctl --user list-units --no-legend "smartalarm-wake-*.timer" | wc -l)" -le 2 ] ||
        fail "old wake timers pile up"
    before=$(asleep)
    sudo systemctl start suspend.target
    for _ in $(seq 60); do [ "$(asleep)" -gt $((before + 3)) ] || sleep 1; done
    slept=$(($(asleep) - before))
    echo "woke by itself after $slept s asleep in mid-ring"
    [ "$slept" -gt 3 ] || fail "it did not suspend in mid-ring"
    [ "$slept" -le 60 ] || fail "it slept too long in mid-ring"
    heard_after "a suspend in mid-ring"
    stop_it
    [ -z "$(systemctl --user list-units --no-legend 'smartalarm-wake-*.timer')" ] ||
        fail "a wake timer outlived the ring"

    alarm add "$(date -d '3 hours' +%R)" --repeat daily
    sudo date -s '3 hours 1 minute' >/dev/null
    heard_after "a clock step past it"
    stop_it
    sudo date -s '10 minutes ago' >/dev/null
    [ "$(date -d "$(alarm status --json | field "['next']")" +%s)" -gt "$(date -d '20 hours' +%s)" ] ||
        fail "it would ring again after the clock was set back"
    alarm rm 2

    sudo timedatectl set-timezone UTC
    alarm add "$(TZ=Asia/Tokyo date -d '1 minute ago' +%R)" --repeat daily
    sudo timedatectl set-timezone Asia/Tokyo
    heard_after "a change of zone"
    stop_it
    alarm rm 3

    alarm add in 30s
    sudo systemctl reboot
    sleep 99
    ;;
2)
    heard_after "a reboot"
    stop_it
    alarm add in 5m
    power-cut 310
    ;;
3)
    heard_after "a power cut over its time"
    power-cut 5
    ;;
4)
    heard_after "a power cut in mid-ring"
    stop_it
    echo y | alarm doctor --wake-test
    alarm history
    ! alarm history --json | grep -q "usual sound failed" || fail "a player was given up"
    ;;
esac
