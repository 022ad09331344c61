#!/bin/bash
# SPDX-License-Identifier: MIT
# hiplaunch-cc's first form: a module for each back end that has a compiler.

# shellcheck source=tests/cc/lib.sh
. "${abs_top_srcdir:?run this through make check}/tests/cc/lib.sh"

need cc c++ readelf
hiplaunch-cc --cpu "${sanitizers[@]}" "$here/load.c" -o load

said=$(hiplaunch-cc -std=c11 -Wall -Wextra -Werror -D BASE=32 --offload-arch=gfx90a "$here/kernels.c")
expect_text "$said" '^cpu: built kernels.so$'
expect_output '^42$' ./load cpu kernels
for made in amd:hsaco:hipcc nvidia:fatbin:nvcc; do
    IFS=: read -r backend extension compiler <<<"$made"
    if command -v "$compiler" >/dev/null; then
        expect_text "$said" "^$backend: built kernels.$extension$"
        [ -s "kernels.$extension" ] || fail "kernels.$extension is empty"
        if output=$(./load "$backend" kernels 2>&1); then
            expect_text "$output" '^42$'
        elif (($? == 77)) || [[ $output == *'for gfx90a, and does not load on'* && $output != *'which is gfx90a'* ]]; then
            echo "built for $backend, and not run: $output"
        else
            fail "the module for $backend: $output"
        fi
    fi
done

export HIPLAUNCH_HIPCC='' HIPLAUNCH_NVCC=''
touch 'in c++.hsaco'
said=$(hiplaunch-cc -O0 -DBASE=5 "$here/kernels.cpp" -o 'in c++')
expect_text "$said" '^amd: skipped, as there is no hipcc; in c\+\+.hsaco is from an earlier build$'
expect_text "$said" '^nvidia: skipped, as there is no nvcc$'
expect_output '^20$' ./load cpu 'in c++'

cat >owner.cpp <<'END'
#include <hiplaunch/hiplaunch.hpp>
int main()
{
    const hiplaunch::device cpu("cpu");
    const hiplaunch::module kernels(cpu, "kernels");
    int out = 0;

    hiplaunch::launch(hiplaunch::stream(cpu), kernels.kernel("answer"), {1, 4}, &out);
    return out != 42;
}
END
hiplaunch-cc --cpu -O0 "${sanitizers[@]}" owner.cpp -o owner
./owner || fail "hiplaunch::module's kernel gave a wrong answer"

expect_failure 'nvcc was not found' hiplaunch-cc --module --nvidia "$here/kernels.c"
expect_failure 'cpu: broken.so was not built' hiplaunch-cc "$here/kernels.c" -o broken
expect_failure 'no compiler was found' env HIPLAUNCH_CC= hiplaunch-cc "$here/kernels.c"
[ -z "$(ls tmp)" ] || fail "files were left behind: $(ls tmp)"
