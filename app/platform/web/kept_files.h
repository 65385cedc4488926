#pragma once

#include <QByteArray>
#include <QString>
#include <functional>

namespace faultline::platform {

// A page cannot reach the user's folders. It keeps a copy of each file that is opened or saved, in a folder that exists
// only in its memory, so that the rest of the program reads them as it would anywhere. The latest are also stored in
// the browser, and so outlive a reload.

/// Makes that folder the present one, and puts the stored files in it.
void restoreKeptFiles();
/// For a file that is being saved.
void keepFile(const QString& name, const QByteArray& content);
/// For a file that the user has picked or dropped. `use` gets its name at once. It is kept afterwards only if it can be
/// opened, so that a slip in an edit does not replace the good copy.
void receiveFile(const QString& name, const QByteArray& content, const std::function<void(const QString&)>& use);
/// For the file that came with this copy of the page, which needs no storing. Returns the name that it is under.
QString keepFileUntilReload(const QString& name, const QByteArray& content);
/// Without anything that a path or an address would misread.
QString plainFileName(const QString& typed);

}  // namespace faultline::platform
