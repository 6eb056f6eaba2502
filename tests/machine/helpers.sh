# What the scripts for a virtual machine share. docs/faults.md says what that machine must provide.
set -euo pipefail
[ -n "${VM_BOOT:-}" ] || { echo "This is for a throw-away virtual machine only." >&2; exit 2; }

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
