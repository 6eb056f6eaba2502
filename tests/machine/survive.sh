#!/bin/bash
# Hears the alarm's own sound after a suspend before it and in mid-ring, a clock step, a change of zone, a reboot
# and a power cut.
#
# It suspends, sets the clock and reboots: run it ONLY in a throw-away virtual machine.
. share/helpers.sh
export PATH=~/venv/bin:$PATH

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
