#pragma once

#include <QWidget>

namespace faultline::platform {

/// Makes a window much cheaper to repaint in a browser than Qt alone does. What is drawn stays the same.
void paintEfficiently(QWidget& window);

}  // namespace faultline::platform
