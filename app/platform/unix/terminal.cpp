#include "app/platform/terminal.h"

#include <unistd.h>

namespace faultline::platform {

bool errorsGoToTerminal() { return isatty(STDERR_FILENO) != 0; }

bool canPrintErrors() { return true; }

}  // namespace faultline::platform
