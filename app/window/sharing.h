#pragma once

#include "app/document.h"
#include "app/worker.h"

namespace faultline {

class Notice;
class Workspace;

/// Hands the open lesson or scenario to other people: as a link, or as a copy of the web page that opens on it.
class Sharing : public QObject {
  Q_OBJECT

 public:
  Sharing(Document& document, Workspace& workspace, Notice& notice);

  void copyLink();
  void saveAsPage();

 private:
  bool isInLesson() const;
  /// Its file: the whole lesson, or the scenario as it is now.
  QByteArray content() const;
  QString fileName() const;
  Parsed<QString> fragment() const;
  void copyLinkTo(const QString& address, const QString& fragment);
  /// `original` is the path of the page to copy. It is empty for the page that this program is running in.
  void chooseWhereToSave(const QString& original);
  void writePage(const QString& original, const QString& path);

  Document& document_;
  Workspace& workspace_;
  Notice& notice_;
  Worker writer_{this};
};

}  // namespace faultline
