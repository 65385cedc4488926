#include "app/appearance.h"

#include <QApplication>
#include <QToolTip>
#include <QTranslator>

#include "app/platform/storage.h"
#include "views/panels/style.h"
#include "views/scene/picture_cache.h"

namespace faultline {
namespace {

void apply(Appearance chosen) {
  appearance() = chosen;
  QApplication::setFont(fontOf({qRound(13 * chosen.zoom)}));
  auto* style = new Style;
  QApplication::setPalette(style->standardPalette());
  QApplication::setStyle(style);  // which has every widget polished again
  QToolTip::setFont(QApplication::font());
  QToolTip::setPalette(QApplication::palette());
}

}  // namespace

void setAppearance(Appearance chosen) {
  platform::setSetting("theme", chosen.theme->name);
  platform::setSetting("zoom", chosen.zoom);
  clearTextCache();
  apply(chosen);
}

void restoreAppearance() {
  const auto* saved = std::ranges::find(themes(), platform::setting("theme").toString(),
                                        [](const Theme& theme) { return QString(theme.name); });
  const double zoom = platform::setting("zoom").toDouble();
  apply({.theme = saved == themes().end() ? themes().data() : saved,
         .zoom = zoom >= kLeastZoom && zoom <= kMostZoom ? zoom : 1});
}

void installTranslations() {
  auto* translator = new QTranslator(qApp);
  if (translator->load(QLocale(), "faultline", "_",
                       QCoreApplication::applicationDirPath() + "/../share/faultline/translations")) {
    QCoreApplication::installTranslator(translator);
  }
}

}  // namespace faultline
