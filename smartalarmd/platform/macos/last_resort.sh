# These are the tools of macOS, for runtime/last_resort.sh.
read_volume() {
    osascript -e 'get volume settings' | sed -n 's/^output volume:\([0-9][0-9]*\),.*output muted:\([a-z]*\)$/\1 \2/p'
}

# This takes the words that read_volume has printed.
set_volume() { osascript -e "set volume output volume $1 output muted $2"; }
raise_volume() { set_volume 40 false; }

notify() {
    osascript -e 'on run argv' -e 'display notification (item 2 of argv) with title (item 1 of argv)' -e 'end run' -- "$1" "$2"
}

# This succeeds if its button is pressed.
notify_with_stop() {
    osascript -e 'on run argv' -e 'display alert (item 1 of argv) message (item 2 of argv) buttons {"Stop"} giving up after 180' \
        -e 'end run' -- "$1" "$2" | grep -q 'returned:Stop'
}

is_service() { [ "$XPC_SERVICE_NAME" = org.smartalarm.daemon ]; }
report_alive() { :; }
end_service() { launchctl bootout "gui/$(id -u)/org.smartalarm.daemon"; }
disable_service() { :; }
