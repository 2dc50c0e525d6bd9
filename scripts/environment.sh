# Sourced by `run`, `test` and the recipes. Makes .venv if it is missing or older than setup.py, and
# activates it.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

set_up() { # [EXTRA]
    local venv=$root/.venv
    if ! cmp -s "$root/setup.py" "$venv/installed${1:+-$1}"; then
        [ -t 2 ] && echo "Installing ${1:+the extra $1 }into $venv. This is done once." >&2
        [ -x "$venv/bin/pip" ] || "${PYTHON:-python3}" -m venv "$venv"
        if ! "$venv/bin/pip" install --no-compile --editable "$root${1:+[$1]}" \
            >"$venv/pip.log" 2>&1 </dev/null; then
            cat "$venv/pip.log" >&2
            exit 2
        fi
        # fairseq seeks a bare --user-dir in site-packages, where an editable install has no folder.
        local link
        link=$("$venv/bin/python" -c 'import site; print(site.getsitepackages()[0])')
        link+=/chinese_nlp_plugin
        rm -rf "$link" && ln -s "$root/chinese_nlp_plugin" "$link"
        if [ -n "${1:-}" ] && [ ! -x "$venv/bin/fairseq-train" ]; then
            echo "fairseq needs Python 3.10 to 3.13: remove $venv, and set PYTHON to one" >&2
            exit 2
        fi
        # pip would compile on one core. Like pip, pass over files written for another Python.
        "$venv/bin/python" -m compileall -j 0 -q "$venv/lib" >>"$venv/pip.log" 2>&1 </dev/null || true
        # Each extra includes those before it.
        local extra
        for extra in "" fairseq analysis dev; do
            cp "$root/setup.py" "$venv/installed${extra:+-$extra}"
            [ "$extra" != "${1:-}" ] || break
        done
    fi
    export PATH=$venv/bin:$PATH
}
