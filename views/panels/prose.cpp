#include "views/panels/prose.h"

#include <QKeyEvent>
#include <QPainter>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>
#include <QToolTip>

#include "views/panels/widgets.h"
#include "views/scene/painter.h"
#include "views/scene/text_layout.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr double kPadding = 7;
const QTextDocument::MarkdownFeatures kMarkdown{QTextDocument::MarkdownDialectCommonMark,
                                                QTextDocument::MarkdownNoHTML};

/// A lesson may come from a stranger, and Qt would load a picture from any path that it names. So each picture is
/// replaced by its description before anything is laid out.
void readMarkdown(QTextDocument& document, const QString& markdown) {
  document.setMarkdown(markdown, kMarkdown);
  const QString picture(QChar::ObjectReplacementCharacter);
  for (QTextCursor found = document.find(picture); !found.isNull(); found = document.find(picture, found)) {
    const QString description = found.charFormat().stringProperty(QTextFormat::ImageAltText).remove(picture);
    found.insertText(translated("[picture: {}]", description.toStdString()), QTextCharFormat());
  }
}

}  // namespace

QString withoutMarkup(const QString& markdown) {
  QTextDocument document;
  readMarkdown(document, markdown);
  return document.toPlainText();
}

QLabel* makeProse(const QString& markdown, const Glossary& glossary) {
  QTextDocument document;
  readMarkdown(document, markdown);
  const QString plain = document.toPlainText();
  for (std::size_t i = 0; i < glossary.size(); ++i) {
    const QString term = QString::fromStdString(glossary[i].first);
    if (!plain.contains(term, Qt::CaseInsensitive)) continue;
    QTextCursor found =
        document.find(QRegularExpression("\\b" + term + "s?\\b", QRegularExpression::CaseInsensitiveOption));
    QTextCharFormat link;
    link.setAnchor(true);
    link.setAnchorHref(QString::number(i));
    link.setForeground(appearance().theme->colour(Ink::First));
    if (!found.isNull()) found.mergeCharFormat(link);
  }
  QTextBlockFormat spaced;
  spaced.setTopMargin(zoomed(7));
  for (QTextBlock block = document.begin().next(); block.isValid(); block = block.next())
    QTextCursor(block).mergeBlockFormat(spaced);
  auto* label = new QLabel;
  label->setTextFormat(Qt::RichText);
  label->setWordWrap(true);
  label->setText(document.toHtml());
  const auto explain = [label, &glossary](const QString& link) {
    bool isTerm = false;
    const std::size_t term = link.toUInt(&isTerm);
    QToolTip::showText(
        QCursor::pos(),
        isTerm && term < glossary.size() ? asTooltip(translated(glossary[term].second.c_str())) : QString(), label);
  };
  QObject::connect(label, &QLabel::linkHovered, label, explain);
  QObject::connect(label, &QLabel::linkActivated, label, explain);
  return label;
}

AnswerButton::AnswerButton(const QString& words, QWidget* parent) : QAbstractButton(parent), words_(words) {
  setAccessibleName(words);
  setCursor(Qt::PointingHandCursor);
  setAttribute(Qt::WA_Hover);
  setFocusPolicy(Qt::StrongFocus);
  QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
  policy.setHeightForWidth(true);
  setSizePolicy(policy);
}

int AnswerButton::heightForWidth(int width) const {
  const auto lines =
      static_cast<double>(wrapped(words_, {}, std::max(40.0, width / appearance().zoom - 3 * kPadding)).size());
  return zoomed(static_cast<int>(lines * lineHeight({}) + 2 * kPadding));
}

void AnswerButton::paintEvent(QPaintEvent*) {
  const QRectF room({}, QSizeF(size()) / appearance().zoom);
  Scene scene;
  scene.add(Box{room.adjusted(1, 1, -1, -1),
                {Ink::First, underMouse() ? 0.1 : 0},
                {hasFocus() ? Ink::Text : Ink::First, hasFocus() ? 2.0 : 1.0},
                6});
  scene.paragraph(room.adjusted(1.5 * kPadding, 0, -1.5 * kPadding, 0), words_, {}, Ink::Text, Qt::AlignVCenter);
  QPainter painter(this);
  painter.scale(appearance().zoom, appearance().zoom);
  paintScene(painter, scene, *appearance().theme);
}

void AnswerButton::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) return click();
  QAbstractButton::keyPressEvent(event);
}

}  // namespace faultline
