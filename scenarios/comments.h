#pragma once

#include "model/scenario/scenario.h"

namespace faultline {

/// `fresh` with every comment of `previous`: beside the same key where that is still there, and else at the end.
std::string withCommentsOf(std::string_view previous, std::string_view fresh);

/// Comments that keep the title, text, histories and expectations of `previous` where `fresh` no longer has them.
std::string keepsakeOf(std::string_view previous, const Scenario& fresh);

}  // namespace faultline
