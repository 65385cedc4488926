#!/usr/bin/env bash
# Tries the Windows build under Wine: the zip as a student gets it, and then the test suite. ARGS go to ctest.
set -euo pipefail
cd "$(dirname "$0")/../.."
[ -n "${FAULTLINE_HAS_OWN_DISPLAY:-}" ] || FAULTLINE_HAS_OWN_DISPLAY=1 exec xvfb-run -a -s "-screen 0 1400x900x24" "$0" "$@"

root=$PWD
work=$(mktemp -d)
export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe=" LC_ALL=C.UTF-8
trap 'wineserver --kill || true; wineserver --wait; rm -rf "$work"' EXIT
wineboot --init >/dev/null 2>&1
unzip -q build/windows/faultline-windows.zip -d "$work"
cd "$work/faultline-windows"

# Otherwise Wine's services would start with the first test, and hold its output open after it has ended.
keep_wine_running() {
  wineserver --wait
  wineserver --persistent
  wine cmd /c exit >/dev/null 2>&1
}

check() {
  echo "Checking that $1."
  shift
  "$@"
}

needs_only_windows() {
  local library
  for library in $(x86_64-w64-mingw32-objdump -p faultline.exe | sed -n 's/.*DLL Name: //p'); do
    [ -e "$WINEPREFIX/drive_c/windows/system32/${library,,}" ] || [[ $library == api-ms-win-* ]]
  done
}

opens_no_console() { [[ $(x86_64-w64-mingw32-objdump -p faultline.exe) == *"Windows GUI"* ]]; }

gives_the_same_results() {
  local name
  for name in $("$root/build/faultline" list | awk '$2 == "scenario" { print $1 }'); do
    # Two versions of Qt lay JSON out differently.
    diff <("$root/build/faultline" run "$name" --json 2>/dev/null | tr -d ' \n') \
      <(wine faultline.exe run "$name" --json 2>/dev/null | tr -d ' \n')
  done
}

# `script` gives Wine a terminal, so that these write to a console and not to a pipe.
in_a_terminal() {
  script --quiet --command "wine cmd /v:on /c '$1'" "$work/terminal.log" </dev/null | sed 's/\x1b\[[?0-9]*[a-zA-Z]//g'
}

works_in_a_terminal() {
  [[ $(in_a_terminal 'faultline run lease-pause & echo status=!errorlevel!') == *Stale*status=0* ]]
  [[ $(in_a_terminal 'faultline run жук.toml & echo status=!errorlevel!') == *жук.toml*status=2* ]]
  [[ $(in_a_terminal 'faultline.exe --version') == *Faultline* ]]
}

expands_wildcards() {
  cp "$root"/scenarios/builtin/lease/0[12]-*.toml .
  [ "$(wine faultline.com check '0*.toml' | grep -c '0[12]-')" = 2 ]
}

# Dragging the pause changes the scenario, which the title then says.
has_a_working_window() {
  local window
  wine faultline.exe lease-pause &
  window=$(timeout 60 xdotool search --sync --onlyvisible --name 'pause.*Faultline')
  sleep 2
  xdotool mousemove --window "$window" 400 258 mousedown 1 sleep 0.2 mousemove_relative 30 0 sleep 0.2 mousemove_relative 30 0 mouseup 1
  timeout 20 xdotool search --sync --name 'edited.*Faultline' >/dev/null
  wineserver --kill
}

check "it needs nothing beside it" needs_only_windows
check "a double click opens no console" opens_no_console
check "it has its licences" test -s licences/libraries.txt
keep_wine_running
check "every built-in gives the same results as on Linux" gives_the_same_results
check "a terminal gets output and an exit status" works_in_a_terminal
check "wildcards work" expands_wildcards
check "the window takes a drag" has_a_working_window

# One at a time, since on Windows the tests share one folder for unsaved work.
keep_wine_running
ctest --test-dir "$root/build/windows" --output-on-failure "$@"
