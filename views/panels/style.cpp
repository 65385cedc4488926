#include "views/panels/style.h"

#include <QAbstractButton>
#include <QAbstractScrollArea>
#include <QPainter>
#include <QStyleOption>

#include "views/panels/widgets.h"

namespace faultline {
namespace {

constexpr const char* kRoleProperty = "role";

constexpr double kEdgeTint = 0.55;
constexpr double kPressedTint = 0.14;
constexpr double kNoticeTint = 0.14;
constexpr int kFocusEdgeWidth = 2;

// These sizes are before the interface's zoom.
constexpr int kButtonRadius = 6;
constexpr int kLineEditRadius = 4;
constexpr int kMenuRadius = 0;
constexpr int kCheckBoxRadius = 1;
constexpr int kCheckBoxSize = 14;
constexpr int kSliderHandleSize = 16;
constexpr int kSliderExtraHeight = 2;
constexpr int kGrooveRadius = 2;
constexpr int kHeadingPixels = 11;
constexpr int kBodyPixels = 13;
constexpr int kTitlePixels = 15;
constexpr int kSpaceAboveHeading = 7;
constexpr int kStatusMargin = 6;

// And these are the same at every zoom.
constexpr int kSliderHandleEdgeWidth = 2;
constexpr int kTabUnderline = 2;

/// The space around a widget's words, on each side.
struct Padding {
  int across;
  int down;
};
constexpr Padding kPushButtonPadding{.across = 11, .down = 6};
constexpr Padding kToolButtonPadding{.across = 6, .down = 6};
constexpr Padding kTightButtonPadding{.across = 1, .down = 6};
constexpr Padding kLinkPadding{.across = 1, .down = 3};
constexpr Padding kLineEditPadding{.across = 4, .down = 3};
constexpr Padding kTabPadding{.across = 8, .down = 5};

Padding toolButtonPadding(Role role) {
  if (role == Role::Plain) return kToolButtonPadding;
  if (role == Role::Link) return kLinkPadding;
  return kTightButtonPadding;
}

Role roleOf(const QWidget* widget) {
  const QVariant role = widget ? widget->property(kRoleProperty) : QVariant();
  return role.isValid() ? static_cast<Role>(role.toInt()) : Role::Plain;
}

QColor colour(Ink ink, double strength = 1) { return appearance().theme->colour(ink, strength); }
QColor edgeColour() { return colour(Ink::Line, kEdgeTint); }

void drawRounded(QPainter& painter, const QRectF& rect, const QBrush& fill, const QPen& edge, int radius) {
  const double inset = edge.style() == Qt::NoPen ? 0 : edge.widthF() / 2;
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setBrush(fill);
  painter.setPen(edge);
  painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), zoomed(radius), zoomed(radius));
  painter.restore();
}

void drawCentred(QPainter& painter, const QRect& rect, const QString& caption, const QColor& ink) {
  painter.setPen(ink);
  painter.drawText(rect, Qt::AlignCenter | Qt::TextHideMnemonic, caption);
}

struct ButtonLook {
  QColor fill, edge, words;
};

ButtonLook lookOfButton(QStyle::State state, Role role) {
  const bool isOn = state & QStyle::State_On;
  const bool isHighlighted = state & (QStyle::State_MouseOver | QStyle::State_HasFocus);
  const bool isEnabled = state & QStyle::State_Enabled;
  const QColor accent = colour(Ink::First);
  if (role == Role::Link) {
    return {.fill = Qt::transparent,
            .edge = isHighlighted && isEnabled ? accent : Qt::transparent,
            .words = isEnabled ? accent : colour(Ink::Line)};
  }
  if (!isEnabled) {
    return {.fill = isOn ? edgeColour() : colour(Ink::Panel),
            .edge = edgeColour(),
            .words = colour(isOn ? Ink::Text : Ink::Line)};
  }
  if (isOn || role == Role::Main) return {.fill = accent, .edge = accent, .words = colour(Ink::Paper)};
  const bool isPressed = state & QStyle::State_Sunken;
  return {.fill = colour(Ink::First, isPressed ? kPressedTint : 0),
          .edge = isHighlighted ? accent : edgeColour(),
          .words = colour(Ink::Text)};
}

void drawButton(QPainter& painter, const QStyleOption& option, const QWidget* widget) {
  const ButtonLook look = lookOfButton(option.state, roleOf(widget));
  const bool showsFocus = option.state & QStyle::State_HasFocus && option.state & QStyle::State_KeyboardFocusChange;
  const QPen edge = showsFocus ? QPen(colour(Ink::Text), kFocusEdgeWidth) : QPen(look.edge);
  drawRounded(painter, option.rect, look.fill, edge, kButtonRadius);
}

void drawTab(QPainter& painter, const QStyleOptionTab& tab) {
  const bool isSelected = tab.state & QStyle::State_Selected;
  if (tab.state & QStyle::State_HasFocus) painter.fillRect(tab.rect, edgeColour());
  if (isSelected) painter.fillRect(tab.rect.adjusted(0, tab.rect.height() - kTabUnderline, 0, 0), colour(Ink::First));
  drawCentred(painter, tab.rect.adjusted(0, 0, 0, -kTabUnderline), tab.text,
              colour(isSelected ? Ink::Text : Ink::Muted));
}

void drawSlider(QPainter& painter, const QStyleOption& slider, const QRectF& handle) {
  const QColor ink = colour(slider.state & QStyle::State_Enabled ? Ink::First : Ink::Line);
  QRectF groove(slider.rect.left(), handle.center().y() - zoomed(kGrooveRadius), slider.rect.width(),
                2 * zoomed(kGrooveRadius));
  drawRounded(painter, groove, edgeColour(), Qt::NoPen, kGrooveRadius);
  groove.setRight(handle.center().x());
  drawRounded(painter, groove, ink, Qt::NoPen, kGrooveRadius);
  const bool isHighlighted = slider.state & (QStyle::State_HasFocus | QStyle::State_MouseOver);
  drawRounded(painter, handle, isHighlighted ? ink : colour(Ink::Paper), QPen(ink, kSliderHandleEdgeWidth),
              kSliderHandleSize / 2);
}

void setColour(QWidget& widget, QPalette::ColorRole part, const QColor& chosen) {
  QPalette palette;
  palette.setColor(part, chosen);
  widget.setPalette(palette);
}

void setBackground(QWidget& widget, const QColor& chosen) {
  setColour(widget, QPalette::Window, chosen);
  widget.setAutoFillBackground(true);
}

void setBoldFont(QWidget& widget, int pixels) { widget.setFont(fontOf({.pixels = zoomed(pixels), .bold = true})); }

void setBoldText(QWidget& widget, int pixels, Ink ink) {
  setBoldFont(widget, pixels);
  setColour(widget, QPalette::WindowText, colour(ink));
}

void applyRole(QWidget& widget) {
  switch (roleOf(&widget)) {
    case Role::Heading:
      widget.setContentsMargins(0, zoomed(kSpaceAboveHeading), 0, 0);
      setBoldText(widget, kHeadingPixels, Ink::Muted);
      break;
    case Role::Title: setBoldText(widget, kTitlePixels, Ink::Text); break;
    case Role::Strong: setBoldFont(widget, kBodyPixels); break;
    case Role::Muted: setColour(widget, QPalette::WindowText, colour(Ink::Muted)); break;
    case Role::Error: setBoldText(widget, kBodyPixels, Ink::Bad); break;
    case Role::Good: setBoldText(widget, kBodyPixels, Ink::Good); break;
    case Role::Status:
      widget.setContentsMargins(QMargins() + zoomed(kStatusMargin));
      setBoldFont(widget, kBodyPixels);
      setBackground(widget, colour(Ink::Paper));
      break;
    case Role::Notice: setBackground(widget, colour(Ink::Warning, kNoticeTint)); break;
    case Role::Rule: setBackground(widget, edgeColour()); break;
    default: break;
  }
}

}  // namespace

void setRole(QWidget& widget, Role role) {
  if (role != Role::Plain) widget.setProperty(kRoleProperty, static_cast<int>(role));
}

QPalette Style::standardPalette() const {
  QPalette palette(colour(Ink::Paper), colour(Ink::Panel));
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, colour(Ink::Text));
    palette.setColor(QPalette::Disabled, role, colour(Ink::Line));
  }
  for (const auto role : {QPalette::Base, QPalette::ToolTipBase, QPalette::HighlightedText})
    palette.setColor(role, colour(Ink::Paper));
  for (const auto role : {QPalette::Highlight, QPalette::Link}) palette.setColor(role, colour(Ink::First));
  palette.setColor(QPalette::PlaceholderText, colour(Ink::Muted));
  return palette;
}

void Style::polish(QWidget* widget) {
  QProxyStyle::polish(widget);
  if (auto* area = qobject_cast<QAbstractScrollArea*>(widget)) area->setFrameShape(QFrame::NoFrame);
  applyRole(*widget);
}

int Style::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget, QStyleHintReturn* data) const {
  // A press on a slider's groove takes hold of it there.
  return hint == SH_Slider_AbsoluteSetButtons ? static_cast<int>(Qt::LeftButton)
                                              : QProxyStyle::styleHint(hint, option, widget, data);
}

int Style::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
  switch (metric) {
    case PM_SliderThickness:
    case PM_SliderLength: return zoomed(kSliderHandleSize);
    case PM_IndicatorWidth:
    case PM_IndicatorHeight: return zoomed(kCheckBoxSize);
    case PM_TabBarBaseOverlap: return 0;
    default: return QProxyStyle::pixelMetric(metric, option, widget);
  }
}

QSize Style::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& content,
                              const QWidget* widget) const {
  const auto padded = [option](int width, Padding padding) {
    return QSize(width + 2 * zoomed(padding.across), option->fontMetrics.height() + 2 * zoomed(padding.down));
  };
  switch (type) {
    case CT_PushButton: return padded(content.width(), kPushButtonPadding);
    case CT_ToolButton: return padded(content.width(), toolButtonPadding(roleOf(widget)));
    case CT_LineEdit: return padded(content.width(), kLineEditPadding);
    case CT_Slider: return content + QSize(0, zoomed(kSliderExtraHeight));
    case CT_TabBarTab:
      return padded(option->fontMetrics.horizontalAdvance(static_cast<const QStyleOptionTab*>(option)->text),
                    kTabPadding);
    default: return QProxyStyle::sizeFromContents(type, option, content, widget);
  }
}

void Style::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                          const QWidget* widget) const {
  const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
  if (element == PE_PanelButtonCommand) return drawButton(*painter, *option, widget);
  if (element == PE_FrameTabWidget) return painter->fillRect(option->rect, colour(Ink::Paper));
  if (element == PE_PanelLineEdit && frame && frame->lineWidth > 0)
    return drawRounded(*painter, option->rect, colour(Ink::Paper),
                       option->state & State_HasFocus ? colour(Ink::First) : edgeColour(), kLineEditRadius);
  QProxyStyle::drawPrimitive(element, option, painter, widget);
  // Fusion's own outlines do not show in the dark.
  if (element == PE_PanelMenu) drawRounded(*painter, option->rect, Qt::NoBrush, colour(Ink::Line), kMenuRadius);
  if (element == PE_IndicatorCheckBox)
    drawRounded(*painter, option->rect, Qt::NoBrush, colour(Ink::Muted), kCheckBoxRadius);
}

void Style::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                        const QWidget* widget) const {
  if (element == CE_Splitter) return painter->fillRect(option->rect, edgeColour());
  if (element == CE_TabBarTab) return drawTab(*painter, *static_cast<const QStyleOptionTab*>(option));
  if (element != CE_PushButton) return QProxyStyle::drawControl(element, option, painter, widget);
  drawButton(*painter, *option, widget);
  drawCentred(*painter, option->rect, static_cast<const QStyleOptionButton*>(option)->text,
              lookOfButton(option->state, roleOf(widget)).words);
}

void Style::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                               const QWidget* widget) const {
  if (control == CC_Slider)
    return drawSlider(*painter, *option, subControlRect(control, option, SC_SliderHandle, widget));
  const auto* button = qstyleoption_cast<const QStyleOptionToolButton*>(option);
  // Qt's own dialogs and tab bars have buttons with only an icon or an arrow.
  if (!button || !button->icon.isNull() || button->arrowType != Qt::NoArrow)
    return QProxyStyle::drawComplexControl(control, option, painter, widget);
  drawButton(*painter, *option, widget);
  drawCentred(*painter, option->rect, button->text, lookOfButton(option->state, roleOf(widget)).words);
}

}  // namespace faultline
