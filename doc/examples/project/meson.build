# SPDX-License-Identifier: MIT
# Builds norm.c with Meson.
project('norm', 'c')

executable('norm', 'norm.c', dependencies: dependency('hiplaunch', version: '>=1.0'))
