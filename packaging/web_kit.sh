# shellcheck shell=bash source-path=SCRIPTDIR
# Source this to have the browser's kit built if it is missing, and Emscripten on the path.
source "$(dirname "${BASH_SOURCE[0]}")/kit.sh"
prefix=$kits/web
emscripten_version=3.1.58

fetch_emscripten() {
  from_conda_forge "$kits/emscripten" "emscripten=$emscripten_version"
  # Qt looks for Emscripten in a folder that is laid out like its SDK.
  mkdir -p "$EMSDK"
  echo "EMSCRIPTEN_ROOT = emsdk_path + '/emscripten'" >"$EMSDK/.emscripten"
  ln -sfn "$kits/emscripten/lib/emscripten-$emscripten_version" "$EMSDK/emscripten"
}

# There are no threads, since they need headers from the server, which a double click does not send.
build_qt_which_takes_a_while() {
  build_qt_with -platform wasm-emscripten -feature-wasm-exceptions -no-feature-testlib -no-feature-network --
}

build_libraries() { build_libraries_with -DCMAKE_CXX_FLAGS=-fwasm-exceptions; }

export EMSDK=$kits/emsdk
once fetch_emscripten
set +u # the package's activation script reads variables that are not set
eval "$(micromamba shell activate --shell bash --prefix "$kits/emscripten")"
set -u
once build_qt_which_takes_a_while
once build_libraries
