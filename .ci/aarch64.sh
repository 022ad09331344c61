# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# The stage that builds for AArch64 and runs the tests under qemu-user.

triple=aarch64-linux-gnu
# The cross compiler brings the C and C++ libraries. These are the others that the tests use.
arm64_packages=(check libgmp-dev libgmp10 libmpfr-dev libmpfr6 libsubunit-dev libsubunit0)

# Unpacks them in a folder. Installing them would add an architecture to the host's dpkg, and upgrade its C library.
unpack_arm64_packages() (
    local root=$1 apt=$1/apt package
    local options=(-qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)"
        -o Acquire::Retries=3 -o Dir::State::Lists="$apt/lists" -o Dir::State::status=/dev/null -o Dir::Cache="$apt")
    [[ ! -f $root/complete ]] || return 0
    rm -rf "$root"
    mkdir -p "$apt/lists/partial" && cd "$apt" || return
    # One source that is out of reach, or has no arm64, need not stop a download from the others.
    apt-get "${options[@]}" update
    apt-get "${options[@]}" download "${arm64_packages[@]}" || return
    for package in *.deb; do
        dpkg-deb -x "$package" "$root" || return
    done
    rm -rf "$apt" && touch "$root/complete"
)

# With no GPU code, since emulating the stand-ins would take longer than all the rest.
stage_aarch64() {
    local folder=$PWD/build-aarch64
    local root=$folder/root
    local libraries=$root/usr/lib/$triple
    local emulator="qemu-aarch64 -L /usr/$triple -E LD_LIBRARY_PATH=$libraries"
    unpack_arm64_packages "$root" &&
        configure_in "$folder" --host="$triple" --without-gpu-targets --without-nvcc --disable-static \
            --with-check --with-mpfr CFLAGS=-O2 CXXFLAGS=-O2 \
            CPPFLAGS="-isystem $root/usr/include -isystem $root/usr/include/$triple" \
            LDFLAGS="-L$libraries -Wl,-rpath,$libraries" PKG_CONFIG_LIBDIR="$libraries/pkgconfig" \
            PKG_CONFIG="env PKG_CONFIG_SYSROOT_DIR=$root pkg-config" &&
        check_library "$folder" EMULATOR="$emulator" AM_LDFLAGS=-no-install
}
