#include "app/platform/own_page.h"

#include "app/platform/web/bridge.h"

namespace faultline::platform {

QString ownAddress() { return askPage("address").toString(); }

QByteArray ownPage() { return askPage("wholePage").toByteArray(); }

}  // namespace faultline::platform
