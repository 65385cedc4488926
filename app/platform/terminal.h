#pragma once

namespace faultline::platform {

/// Whether a person is watching standard error, so that it is worth showing progress there.
bool errorsGoToTerminal();
/// It is false after a double click on Windows, where nobody would see what is printed.
bool canPrintErrors();

}  // namespace faultline::platform
