#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# hiplaunch-info --json is valid, whatever went wrong, and holds what the text does.

# shellcheck source=tests/tools/programs.sh
. "${abs_top_srcdir:?run this through make check}/tests/tools/programs.sh"

need python3

# holds EXPRESSION: the Python expression is true of the JSON j in the file out, which is read as strict UTF-8.
holds() {
    python3 -c "import json, sys; j = json.load(open('out', encoding='utf-8')); sys.exit(not ($1))" ||
        fail "'$1' does not hold in: $(cat out)"
}

check_manners "$info" --json

expect_exit 0 env HIPLAUNCH_CPU_WARP_SIZE=64 "$info" --json --device=cpu --self-test
holds 'j["selected"] == "cpu" and j["error"] is None and j["backends"]["cpu"]["devices"][0]["warp_size"] == 64'
holds 'list(j["backends"]) == ["cpu", "amd", "nvidia"]'
holds 'all(bool(b["absent"]) != bool(b["devices"]) for b in j["backends"].values())'
holds 'j["self_test"]["passed"] == len(j["self_test"]["checks"]) > 20'

expect_exit 1 "$info" --json --device=$'a"b\\c\td\xff\xc3\xa9\xed\xa0\x80\xe2\x82'
holds 'j["selected"] is None and "a\"b\\c\td\ufffd\u00e9" + 5 * "\ufffd" in j["error"]'

expect_exit 1 env HIPLAUNCH_CPU_THREADS=many "$info" --json --device=cpu
holds '"HIPLAUNCH_CPU_THREADS" in j["backends"]["cpu"]["devices"][0]["error"]'
