#!/bin/sh
# Installed as /usr/local/bin/tosstable. With sudo, a command acts on the installed table: it gets the
# table's settings and data, and the service is paused while the command needs the hardware.
set -eu

program=/opt/tosstable/current/bin/tosstable
data=/var/lib/tosstable

case " $* " in
    "  " | " demo "* | " simulate "* | " replay "* | " measure "* | " install "* | *" --help "*) exec "$program" "$@" ;;
esac
if [ "$(id -u)" != 0 ]; then
    echo "Without sudo, this uses neither the installed table's settings nor its games, and cannot pause it." >&2
    exec "$program" "$@"
fi

export TOSSTABLE_CONFIG=/etc/tosstable/settings.toml TOSSTABLE_DATA="$data"
paused=

finish() {
    # Whatever root has left in the data folder, the service must be able to replace.
    chown -R -P -h tosstable:tosstable "$data"
    if [ -n "$paused" ]; then
        systemctl start --no-block tosstable.service
    fi
}
trap finish EXIT
trap 'exit 130' HUP INT TERM

case "${1:-}" in
    doctor | calibrate | flash | gridtest | capture | teach | run)
        # A service that is failing and restarting is not "active", but would take the hardware back.
        if [ "$(systemctl is-active tosstable.service)" != inactive ]; then
            echo "The table is paused until this ends." >&2
            paused=yes
            systemctl stop tosstable.service
        fi
        ;;
esac

if [ "${1:-}" = doctor ]; then
    # As the table's own user, so that a missing permission shows. It may not read this folder.
    cd "$data"
    runuser -u tosstable -- "$program" "$@"
else
    "$program" "$@"
fi
