# These are Linux's tools, for runtime/last_resort.sh.
read_volume() {
    if sink=$(pactl get-default-sink); then
        muted=0
        [ "$(pactl get-sink-mute "$sink")" = "Mute: no" ] || muted=1
        # shellcheck disable=SC2046
        echo pactl "$sink" $muted $(pactl get-sink-volume "$sink" | grep -o '[0-9]* /  *[0-9]*%' | cut -d' ' -f1)
    else
        wpctl get-volume @DEFAULT_AUDIO_SINK@ | { read -r _ level muted && echo wpctl @DEFAULT_AUDIO_SINK@ "$((${#muted} > 0))" "$level"; }
    fi
}

# This takes the words that read_volume has printed.
set_volume() {
    tool=$1 sink=$2 muted=$3
    shift 3
    case $tool in
    pactl) pactl set-sink-volume "$sink" "$@" && pactl set-sink-mute "$sink" "$muted" ;;
    wpctl) wpctl set-volume "$sink" "$@" && wpctl set-mute "$sink" "$muted" ;;
    esac
}

raise_volume() { set_volume pactl @DEFAULT_SINK@ 0 40% || set_volume wpctl @DEFAULT_AUDIO_SINK@ 0 0.4; }

notify() {
    text=$(printf %s "$2" | sed 's/&/\&amp;/g; s/</\&lt;/g')
    notify-send --urgency=critical --app-name="Smart Alarm" "$1" "$text" ||
        busctl --user call org.freedesktop.Notifications /org/freedesktop/Notifications org.freedesktop.Notifications \
            Notify 'susssasa{sv}i' "Smart Alarm" 0 "" "$1" "$text" 0 1 urgency y 2 0
}

# This succeeds if its button is pressed.
notify_with_stop() {
    text=$(printf %s "$2" | sed 's/&/\&amp;/g; s/</\&lt;/g')
    pressed=$(notify-send --urgency=critical --app-name="Smart Alarm" --action=stop=Stop "$1" "$text") || notify "$@"
    [ "$pressed" = stop ]
}

is_service() { [ -n "$NOTIFY_SOCKET" ]; }
report_alive() { systemd-notify --ready WATCHDOG=1; }
end_service() { systemctl --user --no-block stop smartalarm.service; }
disable_service() { systemctl --user disable smartalarm.service; }
