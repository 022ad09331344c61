#!/bin/bash
# SPDX-License-Identifier: MIT
# The commands that hiplaunch-cc makes, seen through compilers that only print them, and what it refuses.

# shellcheck source=tests/cc/lib.sh
. "${abs_top_srcdir:?run this through make check}/tests/cc/lib.sh"

export HIPLAUNCH_CC=echo HIPLAUNCH_CXX=echo HIPLAUNCH_HIPCC=echo HIPLAUNCH_NVCC=echo
flags=(-std=gnu++11 -Os -Wall '-fsanitize=address,undefined' --offload-arch=gfx90a --offload-arch=sm_90 -fgpu-rdc -I 'a b')
touch a.cpp b.c
ln -s a.cpp link

expect_output 'compat -std=gnu\+\+14 -Os -Wall -fsanitize=address,undefined -I a b .*-x c\+\+ a.cpp -o a.o$' \
    hiplaunch-cc --cpu "${flags[@]}" a.cpp -c -oa.o
expect_output '-include hiplaunch/legacy.h -std=gnu\+\+14 .* --offload-arch=gfx90a -fgpu-rdc -I a b -c -x hip a.cpp$' \
    hiplaunch-cc --amd "${flags[@]}" a.cpp -c
expect_output '-std=c\+\+14 -O2 -Xcompiler -Wall -Xcompiler -fsanitize=address\\,undefined -gencode arch=compute_90,' \
    hiplaunch-cc --nvidia "${flags[@]}" a.cpp -c
expect_output '-x c b.c$' hiplaunch-cc --nvidia -c b.c
expect_output '-x cu b.c$' hiplaunch-cc --nvidia -c -x hip b.c
expect_output '^first.o -lz -Xlinker -z,now [^ ]*a.cpp.o last.o .*-lhiplaunch' \
    hiplaunch-cc --nvidia first.o -lz -Wl,-z,now a.cpp last.o
expect_output ' -std=gnu\+\+17 ' hiplaunch-cc --amd -hc -std=c++amp -c a.cpp
expect_output '^/[^ ]*echo .* -E ' hiplaunch-cc --verbose --cpu -E a.cpp

expect_output '^Usage: hiplaunch-cc' hiplaunch-cc --help
expect_output '^hiplaunch-cc [0-9]' hiplaunch-cc --version
expect_failure 'one source file, not 0' hiplaunch-cc
expect_failure 'one source file, not 2' hiplaunch-cc a.cpp b.c
expect_failure 'cannot read absent.c' hiplaunch-cc absent.c
expect_failure 'a.o is not a source file' hiplaunch-cc a.o
expect_failure 'needs --cpu, --amd or --nvidia' hiplaunch-cc -c a.cpp
expect_failure 'without its extension' hiplaunch-cc a.cpp -o a.so
expect_failure 'one of --cpu, --amd and --nvidia' hiplaunch-cc --cpu --amd a.cpp
expect_failure 'no file to build' hiplaunch-cc --cpu
expect_failure 'output of 2 source files' hiplaunch-cc --cpu -c a.cpp b.c -o both.o
expect_failure '-o ./a.cpp would overwrite the source file a.cpp' hiplaunch-cc --cpu a.cpp -o ./a.cpp
expect_failure '-o link would overwrite the source file a.cpp' hiplaunch-cc --cpu a.cpp -o link
expect_failure '-o needs a value' hiplaunch-cc --cpu a.cpp -o
expect_failure '--offload-arch=sm90 names no GPU' hiplaunch-cc --nvidia --offload-arch=sm90 -c a.cpp
expect_failure '-x ada is not known' hiplaunch-cc --cpu -x ada a.cpp
expect_failure 'HIPLAUNCH_CC_BACKEND is "intel"' env HIPLAUNCH_CC_BACKEND=intel hiplaunch-cc a.cpp
expect_failure 'HIPLAUNCH_CXX is "absent"' env HIPLAUNCH_CXX=absent hiplaunch-cc --cpu a.cpp
expect_failure '' env HIPLAUNCH_CXX=false hiplaunch-cc --cpu a.cpp
