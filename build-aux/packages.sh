# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# Installs packages with apt-get or dnf, as root or through sudo. quickstart and the CI script share it.

say() {
    echo "${0##*/}: $*" >&2
}

has() {
    command -v "$1" >/dev/null
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif has sudo; then
        sudo "$@"
    else
        say "this needs root, and sudo is not installed: $*"
        return 1
    fi
}

# install_packages NAME...: says which. With none, it does nothing and needs no privilege.
install_packages() {
    (($#)) || return 0
    say "installing $*"
    if has apt-get; then
        # One source that is out of reach need not stop an installation from the others.
        [[ ${lists_are_fresh-} ]] || as_root apt-get update -qq || true
        lists_are_fresh=yes
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
            -o DPkg::Lock::Timeout=300 "$@" >/dev/null
    elif has dnf; then
        as_root dnf install -y -q "$@"
    else
        say "there is neither apt-get nor dnf; those are Debian's names for what is missing"
        return 1
    fi
}
