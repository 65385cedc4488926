#pragma once

#include <cstdio>
#include <string_view>

namespace faultline::platform {

/// Writes UTF-8 to standard output or standard error.
void writeText(std::FILE* stream, std::string_view words);

/// Whether a person is watching standard error, so that it is worth showing progress there.
bool errorsGoToTerminal();
/// It is false after a double click on Windows, where nobody would see what is printed.
bool canPrintErrors();

}  // namespace faultline::platform
