# Sourced by the other scripts. `prepare [EXTRAS]` makes .venv ready: with uv if there is one, or else pip.

root=$(cd "$(dirname "$0")/.." && pwd)
venv=$root/.venv

find_python() {
    for python in python3 python3.14 python3.13 python3.12 python3.11; do
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
    done
    echo "Smart Alarm needs Python 3.11 or later." >&2
    exit 1
}

prepare() {
    stamp=$venv/.ready${1:+-$1}
    wanted=$(cat "$root/pyproject.toml" "$root/uv.lock" "$root"/smartalarmd/languages/*/messages.po | cksum)$root
    [ -x "$venv/bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return
    echo "Installing into $venv ..." >&2
    if command -v uv >/dev/null; then
        set -- --quiet --frozen --inexact --project "$root" ${1:+--extra "$1"}
        export UV_PROJECT_ENVIRONMENT="$venv"
        # The locked Qt has no wheel for an older system, and only the home window needs it.
        uv sync "$@" || uv sync "$@" --no-install-package pyside6-essentials --no-install-package shiboken6
    else
        if ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
            find_python
            # Debian's Python cannot put pip in a new environment without python3-venv, but its own pip can.
            "$python" -m venv "$venv" >/dev/null 2>&1 ||
                { "$python" -m venv --without-pip "$venv" && "$python" -m pip --python "$venv/bin/python" install --quiet pip; } ||
                { echo "Smart Alarm needs venv or pip. On Debian: sudo apt install python3-venv" >&2; exit 1; }
        fi
        "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --editable "$root${1:+[$1]}" >&2
    fi
    echo "$wanted" >"$stamp"
}
