# SPDX-License-Identifier: MIT
# Reads an lcov trace, lists the files of which less than `least` percent of the lines ran, and fails if the whole did.
BEGIN { FS = ":" }
$1 == "SF" { file = $2; sub(/.*\/lib\//, "lib/", file) }
$1 == "LF" { lines = $2; all_lines += lines }
$1 == "LH" { hit = $2; all_hit += hit }
$1 == "end_of_record" && 100 * hit < least * lines { printf "%5.1f%% of %4d lines  %s\n", 100 * hit / lines, lines, file }
END {
    printf "%5.1f%% of the %d lines of lib/ ran; the least is %d%%\n", all_lines ? 100 * all_hit / all_lines : 0, all_lines, least
    exit !all_lines || 100 * all_hit < least * all_lines
}
