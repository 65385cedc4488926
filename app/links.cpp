#include "app/links.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QUrl>
#include <QtEndian>

#include "scenarios/reader.h"

namespace faultline {

namespace {

const QLatin1String kFileMark("link=");
/// After it comes the file, compressed by `qCompress`, which adds its length and a checksum, and written in base 64.
const QLatin1String kVersion1("link=1.");
constexpr auto kSafeInAddresses = QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals;

bool isPageAddress(const QUrl& address) {
  if (address.scheme() == "file") return !address.path().isEmpty();
  return (address.scheme() == "http" || address.scheme() == "https") && !address.host().isEmpty();
}

}  // namespace

Parsed<QString> fragmentHolding(const QByteArray& content) {
  constexpr int kBestCompression = 9;
  const QString fragment = kVersion1 + qCompress(content, kBestCompression).toBase64(kSafeInAddresses);
  if (fragment.size() <= kMostLinkLetters) return fragment;
  return text("this would need a link of {} characters, and the limit is {}; share the file or a page instead",
              fragment.size(), kMostLinkLetters);
}

bool holdsAFile(const QString& fragment) { return fragment.startsWith(kFileMark); }

Parsed<QByteArray> fileIn(const QString& fragment) {
  const Text damaged("it is damaged, most likely because its end was cut off when it was copied; ask for it again");
  const Text tooLarge("it is larger than any link that Faultline makes, so it was not opened");
  if (fragment.size() > kMostLinkLetters) return tooLarge;
  if (!fragment.startsWith(kVersion1)) {
    const int version = fragment.sliced(kFileMark.size()).section('.', 0, 0).toInt();
    return version > 1 ? text("it was made by a newer Faultline than this one") : damaged;
  }
  const QByteArray packed = QByteArray::fromBase64(fragment.sliced(kVersion1.size()).toLatin1(), kSafeInAddresses);
  if (packed.size() <= static_cast<qsizetype>(sizeof(quint32))) return damaged;
  const std::size_t promisedSize = qFromBigEndian<quint32>(packed.constData());
  if (promisedSize > kMostScenarioBytes) return tooLarge;
  const QByteArray content = qUncompress(packed);
  if (content.isEmpty() || static_cast<std::size_t>(content.size()) != promisedSize) return damaged;
  return content;
}

Parsed<QString> linkTo(const QString& base, const QString& fragment) {
  const QUrl address(base.trimmed());
  if (!isPageAddress(address))
    return text("give the whole address of the page, as in https://example.org/faultline.html");
  return address.toString(QUrl::RemoveFragment | QUrl::FullyEncoded) + "#" + fragment;
}

QString withoutAddress(const QString& linkOrName) {
  const QUrl address(linkOrName);
  if (!address.hasFragment() || !isPageAddress(address)) return linkOrName;
  return address.fragment(QUrl::FullyDecoded);
}

Parsed<QByteArray> pageOpeningOn(QByteArray page, const QString& fileName, const QByteArray& content) {
  const QByteArray opening(R"(<script id="own-file" type="application/json">)");
  const qsizetype element = page.indexOf(opening);
  const qsizetype start = element + opening.size();
  const qsizetype end = element < 0 ? -1 : page.indexOf("</script>", start);
  if (end < 0) return text("this is not Faultline's web page");
  const QJsonObject file{{"name", fileName}, {"content", QString::fromLatin1(content.toBase64())}};
  // With no "<" in it, no text of the user's can end the script element.
  return page.replace(start, end - start, QJsonDocument(file).toJson(QJsonDocument::Compact).replace("<", "\\u003c"));
}

}  // namespace faultline
