#!/bin/bash
# Installs the .deb, upgrades it under a running daemon, hears it after a suspend, and removes it in mid-ring.
#
# It suspends, and installs packages as root: run it ONLY in a throw-away virtual machine.
. share/helpers.sh
export DEBIAN_FRONTEND=noninteractive
apt() { sudo -E apt-get -qq -o Dpkg::Use-Pty=0 -o Dpkg::Options::=--force-unsafe-io --no-install-recommends "$@" >/dev/null; }

# It asks the socket, because a command would replace an old daemon, and nobody types one at night.
running_version() {
    python3 -c '
import glob, os, socket
link = socket.socket(socket.AF_UNIX)
link.connect(*glob.glob(os.path.expanduser("~/.local/share/smartalarm/*.sock")))
link.sendall(b"""{"version": 1, "command": "ping"}\n""")
print(link.makefile().readline())' 2>/dev/null || true
}

sudo rm -f /etc/apt/sources.list.d/*
echo "deb [trusted=yes] file:$HOME/share/needed ./" | sudo tee /etc/apt/sources.list >/dev/null
apt -o APT::Sandbox::User=root update
apt -o APT::Sandbox::User=root install ./share/old.deb
echo "installed $(alarm --version) after $SECONDS s"

mkdir -p ~/.config/smartalarm
printf 'interface = "terminal"\n[defaults]\nfade = "0s"\nring = "30m"\n' >~/.config/smartalarm/config.toml
alarm add in 3h --dawn 10m
new=$(dpkg-deb --field share/new.deb Version)
[[ $(running_version) == *'"ok"'* && $(running_version) != *"$new"* ]] || fail "no old daemon runs"
apt install ./share/new.deb
since=$SECONDS
until [[ $(running_version) == *"$new"* ]]; do
    [ $((SECONDS - since)) -lt 200 ] || fail "the old daemon still runs"
    sleep 3
done
echo "upgraded to $(alarm --version), and the daemon handed over, after $SECONDS s"

# The clock is moved to shortly before the ring that was set before the upgrade.
due=$(date -d "$(alarm status --json | field "['next']")" +%s)
sudo date -s "@$((due - 900))" >/dev/null
sleep 10
sudo systemctl suspend
until [ "$(asleep)" -gt 3 ]; do sleep 1; done
left=$((due - $(date +%s)))
echo "woke by itself after $(asleep) s asleep, $left s before the ring"
[ "$left" -gt 580 ] || fail "it woke too late for the dawn"
sudo date -s "@$((due - 30))" >/dev/null
heard_after "an upgrade and a suspend"

alarm add in 1h
apt remove smartalarm
sleep 20
! is_sounding || fail "something still sounds"
! pgrep -af 'smartalarm' || fail "a process is left"
! systemctl --user list-units --all --no-legend 'smartalarm*' | grep . || fail "a unit is left"
! find ~/.config ~/.local/share -name 'smartalarm*.*' | grep . || fail "a file of the service is left"
[ ! -e /usr/lib/smartalarm ] || fail "the program's folder is left"
[ -s ~/.local/share/smartalarm/alarms.db ] || fail "the alarms are gone"
echo "removed in mid-ring, with nothing left but the alarms and the settings"
