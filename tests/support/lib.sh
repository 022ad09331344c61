# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# What the shell tests share. Each starts in an empty folder, which goes when it ends.

set -euo pipefail

: "${abs_top_srcdir:?run this through make check}" "${abs_top_builddir:?run this through make check}"

# What goes before a program of the build, if that is for another processor.
# shellcheck disable=SC2034 # The scripts that source this one read it.
read -ra emulator <<<"${EMULATOR-}"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAIL: $*" >&2
    exit 1
}

skip() {
    echo "skipped: $*"
    exit 77
}

# skip_rest REASON: the test has passed so far, and cannot go on.
skip_rest() {
    echo "skipped in part: $*"
    exit 0
}

# need PROGRAM...: skips the test unless each is installed.
need() {
    local program
    for program; do
        command -v "$program" >/dev/null || skip "$program is not installed"
    done
}

# expect_text TEXT PATTERN: fails unless the text matches the extended regular expression.
expect_text() {
    grep -qE -- "$2" <<<"$1" || fail "no match for '$2' in: $1"
}

# need_gpu_clang CLANG: skips the rest unless it builds for GPUs with no vendor's toolkit.
need_gpu_clang() {
    (($(echo __clang_major__ | "$1" -x c++ -E -P -) >= 19)) || skip_rest "$1 is older than clang 19"
    [[ $("$1" --print-targets) == *amdgcn* ]] || skip_rest "$1 has no GPU targets"
}
