// `faultline.com`, which a terminal picks before `faultline.exe` when one types "faultline". A prompt does not wait
// for a program that has no console, and so never learns its exit status. This one has a console, and waits.
#include <windows.h>

#include <cstdio>
#include <cwchar>

int wmain() {
  constexpr DWORD kLongestPath = 32'768;
  constexpr int kCannotStart = 2;
  static wchar_t program[kLongestPath];
  GetModuleFileNameW(nullptr, program, kLongestPath);
  std::wcscpy(std::wcsrchr(program, L'.'), L".exe");  // in place of ".com"

  // Ctrl-C reaches both programs. It is the other one that must stop, and say so.
  SetConsoleCtrlHandler([](DWORD) -> BOOL { return TRUE; }, TRUE);

  STARTUPINFOW streams{.cb = sizeof(STARTUPINFOW),
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                       .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                       .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION started{};
  if (!CreateProcessW(program, GetCommandLineW(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &streams, &started)) {
    std::fputs("faultline.com works only when faultline.exe is in the same folder.\n", stderr);
    return kCannotStart;
  }
  WaitForSingleObject(started.hProcess, INFINITE);
  DWORD status = kCannotStart;
  GetExitCodeProcess(started.hProcess, &status);
  return static_cast<int>(status);
}
