# SPDX-License-Identifier: MIT
# Builds norm.c with CMake.
cmake_minimum_required(VERSION 3.13)
project(norm C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(HIPLAUNCH REQUIRED IMPORTED_TARGET hiplaunch>=1.0)

add_executable(norm norm.c)
target_link_libraries(norm PRIVATE PkgConfig::HIPLAUNCH)
