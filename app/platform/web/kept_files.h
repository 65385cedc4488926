#pragma once

#include <QByteArray>
#include <QString>

namespace faultline::platform {

// A page cannot reach the user's folders. It keeps a copy of each file that is opened or saved, in a folder that exists
// only in its memory, so that the rest of the program reads them as it would anywhere. The latest are also stored in
// the browser, and so outlive a reload.

/// Makes that folder the present one, and puts the stored files in it.
void restoreKeptFiles();
/// Returns the name that it is kept under, which is free of anything that a path or an address would misread.
QString keepFile(const QString& name, const QByteArray& content);
/// For the file that came with this copy of the page, which needs no storing.
QString keepFileUntilReload(const QString& name, const QByteArray& content);
QString plainFileName(const QString& typed);

}  // namespace faultline::platform
