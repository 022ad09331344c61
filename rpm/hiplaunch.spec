# SPDX-License-Identifier: MIT

# A value for configure's --with-gpu-targets, such as "gfx90a,sm_80" or "no", shortens a trial build.
%{!?gpu_targets:%global gpu_targets all}
%bcond_without check
%bcond_without doc

Name:           hiplaunch
Version:        1.0.0
Release:        1%{?dist}
Summary:        Launch HIP kernels and reduce arrays on GPUs and CPUs

License:        MIT
# "make dist" writes this.
Source0:        lib%{name}-%{version}.tar.xz

# The library needs a 64-bit little-endian host.
ExclusiveArch:  x86_64 aarch64 ppc64le

BuildRequires:  clang >= 19
BuildRequires:  clang-tools-extra
BuildRequires:  gcc
BuildRequires:  gcc-c++
BuildRequires:  lld
BuildRequires:  llvm
BuildRequires:  make
BuildRequires:  pkgconfig(zlib)
%if %{with check}
BuildRequires:  compiler-rt
BuildRequires:  libasan
BuildRequires:  libubsan
BuildRequires:  pkgconfig(check)
BuildRequires:  pkgconfig(mpfr)
BuildRequires:  python3
%endif
%if %{with doc}
BuildRequires:  doxygen
BuildRequires:  doxygen-awesome-css
%endif

# These are loaded if they are there.
Suggests:       rocm-comgr%{?_isa}
Suggests:       rocm-hip%{?_isa}

%description
libhiplaunch launches HIP kernels, with their arguments checked, and reduces
arrays, exactly if asked. One library serves AMD GPUs, NVIDIA GPUs and machines
with neither. It loads the HIP runtime or the CUDA driver if one is installed,
and needs neither to run on the CPU.

%package devel
Summary:        Development files for libhiplaunch
Requires:       %{name}%{?_isa} = %{version}-%{release}

%description devel
The C and C++ headers of libhiplaunch, the source of its Fortran module, and
its pkg-config files.

%package tools
Summary:        Programs that test and time devices, and build HIP code for them
Requires:       %{name}%{?_isa} = %{version}-%{release}
Recommends:     %{name}-devel%{?_isa} = %{version}-%{release}
Recommends:     binutils
Recommends:     gcc-c++
Suggests:       hipcc

%description tools
hiplaunch-info lists and tests the devices, hiplaunch-bench times them, and
hiplaunch-cc builds HIP programs and modules. Only hiplaunch-cc needs the
recommended packages.

%if %{with doc}
%package doc
Summary:        The manual of libhiplaunch
BuildArch:      noarch
Provides:       bundled(js-jquery)

%description doc
The guides and the reference of libhiplaunch, in HTML, and the examples.
%endif

%prep
%autosetup -n lib%{name}-%{version}

%build
# Without LT_SYS_LIBRARY_PATH, Libtool takes lib64 for a private folder and gives the programs a run path.
%configure --disable-static --disable-silent-rules LT_SYS_LIBRARY_PATH=%{_libdir}: \
    --with-gpu-targets=%{gpu_targets} --with-zlib --without-ptxas --without-nvcc
%make_build
%if %{with doc}
%make_build doc
# Before the tests build programs beside them.
cp -pR doc/examples .
rm -rf examples/Makemodule.am examples/.deps
chmod -x examples/*.py
%endif

%install
%make_install
rm -f %{buildroot}%{_libdir}/lib%{name}.la

%check
%if %{with check}
HIPLAUNCH_DEVICE=cpu %make_build check VERBOSE=1
%endif

%{?ldconfig_scriptlets}

%files
%license LICENSE
%doc README.md
%{_libdir}/lib%{name}.so.1{,.*}

%files devel
%{_includedir}/%{name}/
%{_libdir}/lib%{name}.so
%{_libdir}/pkgconfig/%{name}.pc
%{_libdir}/pkgconfig/%{name}-compat.pc
%{_mandir}/man7/%{name}.7*

%files tools
%{_bindir}/%{name}-{bench,cc,info}
%{_mandir}/man1/%{name}-{bench,cc,info}.1*

%if %{with doc}
%files doc
%license LICENSE
%doc doc/html examples
%endif

%changelog
* Fri Dec 25 2026 libhiplaunch developers <libhiplaunch@example.org> - 1.0.0-1
- Initial release
