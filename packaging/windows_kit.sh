# shellcheck shell=bash source-path=SCRIPTDIR
# Source this to have the Windows kit built if it is missing.
source "$(dirname "${BASH_SOURCE[0]}")/kit.sh"
prefix=$kits/windows

# Debian 12's MinGW is too old for the part of Qt that talks to screen readers, so that part comes from Debian 13's.
fetch_accessibility_headers() {
  enter_build_folder mingw
  debian trixie download mingw-w64-common/trixie mingw-w64-x86-64-dev/trixie
  for package in ./*.deb; do dpkg -x "$package" .; done
  mkdir -p "$prefix/mingw/include" "$prefix/mingw/lib"
  cp usr/share/mingw-w64/include/uiautomation*.h "$prefix/mingw/include"
  cp usr/x86_64-w64-mingw32/lib/libuiautomationcore.a "$prefix/mingw/lib"
  # Qt remembers where this file is, and the kit must outlive any one copy of the source.
  cp "$packaging/mingw.cmake" "$prefix/mingw"
}

# Debian leaves out the headers for tablets, and stack-clash protection crashes its MinGW.
build_qt_which_takes_a_while() {
  build_qt_with -xplatform win32-g++ -device-option CROSS_COMPILE=x86_64-w64-mingw32- -static -static-runtime \
    -no-opengl -no-feature-vulkan -no-feature-ssl -no-feature-schannel \
    -no-feature-tabletevent -no-feature-stack_clash_protection \
    -- -DCMAKE_TOOLCHAIN_FILE="$prefix/mingw/mingw.cmake"
}

build_libraries() {
  build_libraries_with
  build_library rapidcheck "$kits/sources/rapidcheck"
}

once fetch_accessibility_headers
once build_qt_which_takes_a_while
once build_libraries
