# Sourced by `run` and `test`. Makes .venv if it is missing or older than setup.py, and activates it.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

set_up() { # [EXTRA]
    local venv=$root/.venv
    local stamp=$venv/installed${1:+-$1}
    if ! cmp -s "$root/setup.py" "$stamp"; then
        [ -t 2 ] && echo "Installing into $venv. This takes a few minutes, once." >&2
        [ -x "$venv/bin/pip" ] || "${PYTHON:-python3}" -m venv "$venv"
        if ! "$venv/bin/pip" install --no-compile --editable "$root${1:+[$1]}" \
            >"$venv/pip.log" 2>&1 </dev/null; then
            cat "$venv/pip.log" >&2
            exit 2
        fi
        # pip would compile on one core. Like pip, pass over files written for another Python.
        "$venv/bin/python" -m compileall -j 0 -q "$venv/lib" >>"$venv/pip.log" 2>&1 </dev/null || true
        cp "$root/setup.py" "$stamp"
        cp "$root/setup.py" "$venv/installed"
    fi
    export PATH=$venv/bin:$PATH
}
