#include "app/platform/terminal.h"

#include <unistd.h>

namespace faultline::platform {

void writeText(std::FILE* stream, std::string_view words) { std::fwrite(words.data(), 1, words.size(), stream); }

bool errorsGoToTerminal() { return isatty(STDERR_FILENO) != 0; }

bool canPrintErrors() { return true; }

}  // namespace faultline::platform
