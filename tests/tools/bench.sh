#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# hiplaunch-bench: its command line, its two formats and its checks of results. No speed is asserted.

# shellcheck source=tests/tools/programs.sh
. "${abs_top_srcdir:?run this through make check}/tests/tools/programs.sh"

bench=$abs_top_builddir/tools/hiplaunch-bench
short=(--op=sum --size=1000 --samples=1)

check_manners "$bench" "${short[@]}"
expect_usage "does not take 'total'; it takes all, launch, dot, sum, " "$bench" --op=sum,total
expect_usage "does not take ''" "$bench" --type=f32,
for size in 0 -1 1k ' 5' 99999999999999999999; do
    expect_usage "the size '$size' is not a number from 1 to" "$bench" --size="$size"
done
expect_usage "the power '41'" "$bench" --size=2^41
expect_usage "at most 64 items" "$bench" --size="$(seq -s , 65)"
expect_usage "samples '100'" "$bench" --samples=100
expect_usage "none of these ops" "$bench" --op=xor --type=f32
expect_usage "none of these ops .* --exact" "$bench" --op=prod --exact
expect_exit 1 "$bench" --device=cpu --op=sum --type=f64 --size=2^40
expect_text "$(cat err)" 'take 17592186044416 bytes; cpu has [0-9]+'

# An exact sum is off by one bit only.
for option in --skip-nan --exact; do
    expect_exit 1 with_wrong_sums "$bench" --device=cpu "${short[@]}" "$option"
    expect_text "$(cat out)" 'WRONG RESULT'
done

need_reductions
expect_exit 0 "$bench" "${short[@]}"
expect_text "$(tail -n 1 out)" '^sum +f32 +1000 +[0-9.]+ +[0-9.]+  ok$'
[[ ! -s err ]] || fail "progress was shown unasked with no terminal: $(cat err)"

# A launch, 11 ops on 8 integer types, and 14 on 4 floating ones.
expect_exit 0 "$bench" --type=all --size=1001 --offset=1 --samples=1 --csv --progress
[[ $(head -n 1 out) == op,type,elements,microseconds,GB/s,result ]] || fail "the titles are: $(head -n 1 out)"
expect_text "$(cat out)" '^launch,,,[0-9.]+,,ok$'
(($(grep -cE '^[a-z0-9_]+,[a-z0-9]+,1001,[0-9.]+,[0-9.]+,ok$' out) == 144)) || fail "rows are missing: $(cat out)"
expect_text "$(tail -n 1 err)" '^\[145/145\] '

expect_exit 0 "$bench" --op=dot,NRM2 --type=bf16,f64 --size=2^12 --exact --samples=1
(($(grep -c ' ok$' out) == 4)) || fail "rows are missing: $(cat out)"
