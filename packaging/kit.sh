# shellcheck shell=bash
# What the browser's kit and the Windows kit share. A kit is Qt and our other libraries, built for one platform.
# It is built once, into a cache outside the source tree, and a step that has been done is not done again.

kits=${FAULTLINE_KITS:-${XDG_CACHE_HOME:-$HOME/.cache}/faultline/kits}
packaging=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")

# Debian 13 has the sources of this Qt, and conda-forge has the tools that must match them, such as moc.
qt_version=6.8.2
host_qt=$kits/host-qt

# Runs the function of this name, unless it has been run before just as it is written now.
once() {
  local stamp
  stamp=$kits/done/$(basename "${prefix:-shared}")-$1-$(declare -f "$1" | sha1sum | cut -c1-12)
  [ ! -e "$stamp" ] || return 0
  mkdir -p "$kits/done"
  echo "dev: ${1//_/ } (the log is $stamp.log)" >&2
  # In the background, because `set -e` has no effect inside a command whose status is tested.
  "$1" >"$stamp.log" 2>&1 &
  if ! wait $!; then
    tail -n 30 "$stamp.log" >&2
    return 1
  fi
  touch "$stamp"
}

from_conda_forge() {
  local folder=$1
  shift
  if ! command -v micromamba >/dev/null; then
    echo "This job needs micromamba. See docs/install.md."
    return 1
  fi
  micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@"
}

# Runs apt-get on one release of Debian, from this machine's own mirror, without touching the machine's package lists.
debian() {
  local release=$1 mirror
  shift
  local state=$kits/apt/$release
  local options=(-qq -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts="$state/none"
    -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state/cache" -o APT::Sandbox::User="$(id -un)")
  mkdir -p "$state/lists/partial" "$state/cache" "$state/none"
  # shellcheck disable=SC2016  # apt fills this in
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  for kind in deb deb-src; do
    echo "$kind [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${mirror:-http://deb.debian.org/debian} $release main"
  done >"$state/sources.list"
  apt-get "${options[@]}" update
  apt-get "${options[@]}" "$@"
}

# Leaves the makers' own source of each package in $kits/sources/PACKAGE.
unpack_sources() {
  local release=$1 package
  shift
  mkdir -p "$kits/downloads" "$kits/sources"
  cd "$kits/downloads" || return
  debian "$release" source --download-only "$@"
  for package in "$@"; do
    rm -rf "$kits/sources/$package"
    dpkg-source --skip-patches --extract "$package"_*.dsc "$kits/sources/$package"
  done
}

fetch_sources() {
  unpack_sources trixie qt6-base qt6-svg qt6-charts
  # The same versions as the desktop program is built with.
  unpack_sources bookworm fmtlib tomlplusplus cli11 giflib rapidcheck
}

fetch_qt_tools() { from_conda_forge "$host_qt" "qt6-main=$qt_version"; }

# Builds and installs what has been configured in the present folder.
build_and_install() {
  cmake --build . --parallel "$(nproc)"
  cmake --install .
}

enter_build_folder() {
  mkdir -p "$prefix.build/$1"
  cd "$prefix.build/$1" || return
}

# The arguments are the platform's own options for Qt's configure, then "--", then its options for CMake.
build_qt_with() {
  enter_build_folder qt6-base
  "$kits/sources/qt6-base/configure" -prefix "$prefix" -qt-host-path "$host_qt" -release -optimize-size \
    -nomake examples -nomake tests -no-warnings-are-errors -no-dbus -no-libjpeg -no-gif -no-ico \
    -no-feature-sql -no-feature-xml -no-feature-printsupport -no-feature-concurrent -no-feature-mimetype-database \
    "$@" -DQT_HOST_PATH_CMAKE_DIR="$host_qt/lib/cmake"
  build_and_install
  for module in qt6-svg qt6-charts; do
    enter_build_folder $module
    "$prefix/bin/qt-configure-module" "$kits/sources/$module"
    build_and_install
  done
  rm -rf "$prefix.build"
}

configure_with_kit() {
  "$prefix/bin/qt-cmake" -G Ninja -DCMAKE_BUILD_TYPE=Release -DQT_HOST_PATH="$host_qt" \
    -DQT_HOST_PATH_CMAKE_DIR="$host_qt/lib/cmake" "$@"
}

# The arguments are a name, the folder that has the CMakeLists.txt, and options for CMake.
build_library() {
  local name=$1 source=$2
  shift 2
  enter_build_folder "$name"
  configure_with_kit -S "$source" -DCMAKE_INSTALL_PREFIX="$prefix" -DBUILD_TESTING=OFF "$@"
  build_and_install
  rm -rf "$prefix.build"
}

build_libraries_with() {
  build_library fmt "$kits/sources/fmtlib" -DFMT_TEST=OFF -DFMT_DOC=OFF "$@"
  build_library tomlplusplus "$kits/sources/tomlplusplus" "$@"
  build_library cli11 "$kits/sources/cli11" -DCLI11_BUILD_TESTS=OFF -DCLI11_BUILD_EXAMPLES=OFF -DCLI11_BUILD_DOCS=OFF "$@"
  build_library giflib "$packaging/giflib" -DSOURCES="$kits/sources/giflib" "$@"
}

once fetch_sources
once fetch_qt_tools
