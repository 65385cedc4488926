#pragma once

#include <QAction>

namespace faultline {

// Reference sheets, which stop nothing while they are open.
void showKeys(QWidget& window);
void showGlossary(QWidget& window);
/// The version, and the licences of all that the program is made of.
void showAbout(QWidget& window);

}  // namespace faultline
