#pragma once

#include <QAction>

namespace faultline {

// Reference sheets, which stop nothing while they are open.
void showKeys(QWidget& window);
void showGlossary(QWidget& window);

}  // namespace faultline
