#include "app/platform/own_page.h"

namespace faultline::platform {

QString ownAddress() { return {}; }

QByteArray ownPage() { return {}; }

}  // namespace faultline::platform
