# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# What the checks of packages in a clean root share.

# shellcheck source=tests/tools/programs.sh
. "${abs_top_srcdir:?}/tests/tools/programs.sh"

root=$PWD/root
((EUID == 0)) || skip "installing packages in a new root needs root"

# find_packages deb|rpm
find_packages() {
    packages=$abs_top_builddir/packages/$1
    compgen -G "$packages/*.$1" >/dev/null || fail "there are no packages in $packages; run \"make $1\" first"
}

# All but the package managers' own records.
list_files() {
    find "$root" -printf '/%P\n' | grep -vE '^/(tmp|run|var/(cache|log|lib/(apt|dnf|dpkg|rpm))|usr/lib/sysimage)(/|$)' | sort
}

note_files() {
    list_files >before
}

expect_nothing_left() {
    list_files | diff before - || fail "removing the packages left the files marked >, and took those marked <"
    echo "removal left nothing behind"
}
