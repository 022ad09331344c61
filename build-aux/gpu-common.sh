# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# How gpu-module and gpu-embed call clang. The Makefile sets these variables:
#   GPU_CXX         a clang++ that can build for both vendors
#   AMD_TARGETS     such as "gfx90a gfx942"
#   NVIDIA_TARGETS  such as "sm_60 sm_90", oldest first
#   PTXAS           NVIDIA's assembler, or nothing
#   PTXAS_TARGETS   those of NVIDIA_TARGETS that it knows
#   GPU_COMPRESS    "yes" if the library can inflate what it embeds

# The host's flags are kept out: they mean nothing here, and some of them crash the device compiler. Without
# contraction, a sum rounds as it is written.
gpu_flags=(-std=c++20 -O3 -ffp-contract=off --cuda-device-only)

# compile_amd "TARGET..." ARGUMENT...
compile_amd() {
    local target architectures=()
    for target in $1; do
        architectures+=("--offload-arch=$target")
    done
    $GPU_CXX "${gpu_flags[@]}" -x hip -nogpuinc -nogpulib -mcode-object-version=4 "${architectures[@]}" "${@:2}"
}

# compile_ptx TARGET ARGUMENT...: uses an old PTX version that knows the target, so that most drivers accept it.
compile_ptx() {
    local version
    case $1 in
    sm_[67]? | sm_80) version=70 ;;
    sm_8? | sm_90) version=80 ;;
    *) version=87 ;;
    esac
    $GPU_CXX "${gpu_flags[@]}" -x cuda -nocudainc -nocudalib -Wno-unknown-cuda-version "--cuda-gpu-arch=$1" \
        "--cuda-feature=+ptx$version" -S "${@:2}"
}
