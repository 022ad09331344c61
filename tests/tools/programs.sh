# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# What the tests of the programs and of the examples share.

# shellcheck source=tests/support/lib.sh
. "${abs_top_srcdir:?}/tests/support/lib.sh"

info=$abs_top_builddir/tools/hiplaunch-info

# expect_exit STATUS COMMAND...: runs it, and leaves what it wrote in the files out and err.
expect_exit() {
    local status=0
    "${@:2}" >out 2>err || status=$?
    ((status == $1)) || fail "'${*:2}' exited with $status, not $1: $(cat out err)"
}

# expect_usage PATTERN COMMAND...: the command line is refused with that message, and nothing goes to stdout.
expect_usage() {
    expect_exit 2 "${@:2}"
    expect_text "$(cat err)" "$1"
    expect_text "$(cat err)" "Try '.* --help'"
    [[ ! -s out ]] || fail "'${*:2}' wrote to stdout: $(cat out)"
}

# check_manners PROGRAM ARGUMENT...: what any program must do. The arguments are for a short run.
check_manners() {
    local name=${1##*/} option status
    expect_text "$("$1" --help)" "^Usage: $name "
    expect_text "$("$1" --version)" "^$name [0-9]+\.[0-9]+\.[0-9]+ "
    expect_usage "unrecognized option" "$1" --no-such-option
    expect_usage "requires an argument" "$1" --device
    expect_usage "unexpected argument 'extra'" "$1" extra
    expect_exit 1 "$@" --device=gpu
    expect_text "$(cat err)" '"gpu" cannot be read'
    expect_exit 1 "$@" --device=cpu:7
    expect_text "$(cat err)" 'no device cpu:7'
    for option in --help --version --device=cpu; do
        status=0
        "$@" "$option" >/dev/full 2>err || status=$?
        ((status == 1)) || fail "'$* $option' exited with $status on a full disk"
        expect_text "$(cat err)" 'No space left on device'
    done
}

# Skips the test unless the selected device can be opened and this build can reduce on it.
need_reductions() {
    local report spec
    report=$("$info" 2>err) || skip "$(cat err)"
    spec=$(sed -n 's/^Selected: //p' <<<"$report")
    [[ $(sed -n "/^$spec\$/,/^\$/p" <<<"$report") =~ can_reduce\ +1 ]] || skip "this build has no code for $spec"
}

# with_wrong_sums COMMAND...: runs it with a library whose floating sums are slightly off.
with_wrong_sums() {
    ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$abs_top_builddir/tests/tools/.libs/wrong-sums.so "$@"
}

# check_app COMMAND...: runs doc/examples/app.c. 2 (0 + ... + n - 1) = n (n - 1), which a float holds.
check_app() {
    local output n=$((1 << 20))
    output=$("$@")
    echo "$output"
    expect_text "$output" "the sum is $((n * (n - 1))), and the largest is y\[$((n - 1))\]"
    expect_text "$output" "mistake is caught: .*saxpy"
}

export LC_ALL=C
