#include "app/platform/terminal.h"

#include <io.h>
#include <windows.h>
#include <QString>

namespace faultline::platform {
namespace {

HANDLE handleOf(std::FILE* stream) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));  // NOLINT(performance-no-int-to-ptr): it is one
}

bool isConsole(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handleOf(stream), &mode) != 0;
}

}  // namespace

void writeText(std::FILE* stream, std::string_view words) {
  if (!isConsole(stream)) {
    std::fwrite(words.data(), 1, words.size(), stream);
    return;
  }
  // A console would read bytes in its own code page.
  const QString letters = QString::fromUtf8(words).replace('\n', "\r\n");
  DWORD written = 0;
  WriteConsoleW(handleOf(stream), letters.utf16(), static_cast<DWORD>(letters.size()), &written, nullptr);
}

bool errorsGoToTerminal() { return isConsole(stderr); }

bool canPrintErrors() { return _fileno(stderr) >= 0 && GetFileType(handleOf(stderr)) != FILE_TYPE_UNKNOWN; }

}  // namespace faultline::platform
