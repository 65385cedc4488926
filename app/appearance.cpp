#include "app/appearance.h"

#include <QApplication>
#include <QSettings>
#include <QToolTip>
#include <QTranslator>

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
  QSettings settings;
  settings.setValue("theme", chosen.theme->name);
  settings.setValue("zoom", chosen.zoom);
  clearTextCache();
  apply(chosen);
}

void restoreAppearance() {
  const QSettings settings;
  const auto* saved = std::ranges::find(themes(), settings.value("theme").toString(),
                                        [](const Theme& theme) { return QString(theme.name); });
  const double zoom = settings.value("zoom", 1).toDouble();
  apply({saved == themes().end() ? themes().data() : saved, zoom >= 0.75 && zoom <= 2 ? zoom : 1});
}

void installTranslations() {
  auto* translator = new QTranslator(qApp);
  if (translator->load(QLocale(), "faultline", "_",
                       QCoreApplication::applicationDirPath() + "/../share/faultline/translations")) {
    QCoreApplication::installTranslator(translator);
  }
}

}  // namespace faultline
