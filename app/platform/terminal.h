#pragma once

namespace faultline::platform {

/// Whether a person is watching standard error, so that it is worth showing progress there.
bool errorsGoToTerminal();

}  // namespace faultline::platform
