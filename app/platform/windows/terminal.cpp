#include "app/platform/terminal.h"

#include <windows.h>

namespace faultline::platform {

bool errorsGoToTerminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

bool canPrintErrors() { return GetFileType(GetStdHandle(STD_ERROR_HANDLE)) != FILE_TYPE_UNKNOWN; }

}  // namespace faultline::platform
