#pragma once

#include <QScrollArea>
#include <set>

#include "model/scenario/fault_kinds.h"
#include "views/editor.h"

class QLabel;
class QMenu;
class QVBoxLayout;

namespace faultline {

class FieldControl;

/// Guards, parameters and faults, built from the lab's table. Few are shown at first.
class Controls : public QScrollArea {
  Q_OBJECT

 public:
  explicit Controls(Editor& editor, QWidget* parent = nullptr);

  /// For a newly opened scenario: shows what it is about, or only these keys if some are given.
  void feature(const Scenario& scenario, std::vector<std::string> onlyKeys = {});
  /// Under a drag only values change, never which controls there are.
  void setScenario(const Scenario& scenario, bool dragging);
  void setSelectedFault(int fault);
  /// Faults are part of the truth, which a node cannot see.
  void setFaultsHidden(bool hidden) { faultsHidden_ = hidden; }
  void setDormant(std::vector<int> faults);
  /// The scenario's text stays, since it says what to try, but its heading tells that it was written of another run.
  void setAboutIsOutdated(bool isOutdated);
  /// Where and how long a fault from the menu is.
  void setVisibleRange(Interval range) { range_ = range; }
  /// For labs that can use a real clock's error, there is then a link that emits `realSkewAsked`.
  void offerRealSkew() { offersRealSkew_ = true; }
  void rebuild();
  int contentHeight(int width) const;

 signals:
  void realSkewAsked();

 private:
  struct Card {
    std::string id;
    QString title;
    std::string mainKey;
    std::function<Scenario(const Scenario&)> without;
  };

  std::string structure() const;
  bool allows(const std::string& key) const;
  std::vector<int> listedFaults() const;
  void addControl(const std::string& key, const Text& label = {});
  void addParameter(const Field& field);
  void addCard(const Card& card);
  void addFaults();
  void addFaultMenu();
  void offerFaults(QMenu& menu, const FaultKindSpec& spec);
  void addLink(const QString& words, const std::string& id, const std::function<void()>& action);
  void toggle(const std::string& id);

  Editor& editor_;
  Scenario scenario_;
  bool dragging_ = false;
  QVBoxLayout* column_;
  std::vector<FieldControl*> controls_;
  std::set<std::string> featured_;
  std::set<std::string> unfolded_;
  std::vector<std::string> onlyKeys_;
  std::string built_;
  std::vector<int> dormant_;
  QLabel* aboutHeading_ = nullptr;
  bool aboutIsOutdated_ = false;
  std::map<int, QLabel*> dormantNotes_;
  bool offersRealSkew_ = false;
  bool faultsHidden_ = false;
  int selectedFault_ = -1;
  Interval range_{{}, TrueTime{10s}};
};

}  // namespace faultline
