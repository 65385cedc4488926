#include "app/platform/web/bridge.h"

#include <emscripten/bind.h>
#include <emscripten/val.h>
#include <QCoreApplication>
#include <map>

namespace faultline::platform {
namespace {

using emscripten::val;

std::map<std::string, std::function<QVariant(const QVariantList&)>>& handlers() {
  static std::map<std::string, std::function<QVariant(const QVariantList&)>> all;
  return all;
}

val viewOf(const QByteArray& bytes) {
  return val(emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.constData())));
}

val toScript(const QVariant& value) {
  switch (value.typeId()) {
    case QMetaType::UnknownType: return val::null();
    case QMetaType::Bool: return val(value.toBool());
    case QMetaType::QString: return val(value.toString().toStdString());
    // A copy, since a view would be left dangling when the program's memory grows.
    case QMetaType::QByteArray: return viewOf(value.toByteArray()).call<val>("slice");
    case QMetaType::QVariantList: {
      const val items = val::array();
      for (const QVariant& item : value.toList()) items.call<void>("push", toScript(item));
      return items;
    }
    default: return val(value.toDouble());
  }
}

QVariant fromScript(const val& value) {
  if (value.isString()) return QString::fromStdString(value.as<std::string>());
  if (value.isNumber()) return value.as<double>();
  if (value.isTrue() || value.isFalse()) return value.isTrue();
  if (value.isArray()) {
    QVariantList items;
    for (const val& item : emscripten::vecFromJSArray<val>(value)) items << fromScript(item);
    return items;
  }
  if (!value.instanceof(val::global("Uint8Array"))) return {};
  const QByteArray bytes(value["length"].as<int>(), Qt::Uninitialized);
  viewOf(bytes).call<void>("set", value);
  return bytes;
}

val report(const std::string& event, const val& arguments) {
  const auto found = handlers().find(event);
  if (found == handlers().end()) return val::null();
  const auto handler = found->second;  // it may replace itself
  return toScript(handler(fromScript(arguments).toList()));
}

EMSCRIPTEN_BINDINGS(faultline) { emscripten::function("report", &report); }

}  // namespace

QVariant askPage(const char* function, const QVariantList& arguments) {
  const val browser = val::module_property("browser");
  return fromScript(browser[function].call<val>("apply", browser, toScript(arguments)));
}

void answerPage(const char* event, std::function<QVariant(const QVariantList&)> handler) {
  handlers()[event] = std::move(handler);
}

void listenToPage(const char* event, std::function<void(const QVariantList&)> handler) {
  answerPage(event, [handler = std::move(handler)](const QVariantList& arguments) {
    QMetaObject::invokeMethod(qApp, [handler, arguments] { handler(arguments); }, Qt::QueuedConnection);
    return QVariant();
  });
}

}  // namespace faultline::platform
