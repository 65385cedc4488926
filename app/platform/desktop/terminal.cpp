#include "app/platform/terminal.h"

#include <cstdio>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace faultline::platform {

bool errorsGoToTerminal() { return isatty(fileno(stderr)) != 0; }

}  // namespace faultline::platform
