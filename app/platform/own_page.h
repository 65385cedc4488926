#pragma once

#include <QByteArray>
#include <QString>

namespace faultline::platform {

// The web page that this program is running in. On the desktop there is none, and these are empty.

QString ownAddress();
QByteArray ownPage();

}  // namespace faultline::platform
