#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/base/text.h"

namespace faultline {

/// One whole sentence about a run. A lab makes it only from what its monitor saw happen.
struct Claim {
  /// Names what is being claimed, so that a test can check it against the run without reading the sentence.
  std::string kind;
  Text sentence;
};

/// What a lab has to say about one violation, or about a run that has none.
struct Conclusion {
  Text headline;
  std::vector<Claim> claims;

  void claim(std::string kind, Text sentence) { claims.push_back({std::move(kind), std::move(sentence)}); }
};

/// Which of a scenario's faults a violation comes from. It is found by running again without them.
struct Blame {
  enum class Necessity : std::uint8_t {
    EachIsNeeded,  // taking any one of them from the scenario takes the violation away
    Replaceable,   // the other faults can stand in for at least one of them
    Unknown,       // the runs that would tell were too many or too big
  };

  /// As few as were found to give the same violation by themselves.
  std::vector<int> faults;
  Necessity necessity = Necessity::Unknown;
  /// Names them. It is empty for a scenario with no faults.
  Text sentence;
};

/// The one explanation of a run. Its headline, its sub-line, Why and a task's feedback all show this.
struct Diagnosis {
  /// The property whose violation it is about, if any is violated.
  std::optional<std::size_t> property;
  Text headline;
  std::vector<Claim> claims;
  /// It takes further runs, so it is added later, by `findBlame`.
  std::optional<Blame> blame;
  /// Says how to read the results of a scenario that is run with several seeds.
  Text aboutSeeds;

  /// The sub-line.
  Text detail() const {
    std::vector<Text> all;
    all.reserve(claims.size() + 2);
    for (const Claim& claim : claims) all.push_back(claim.sentence);
    if (blame) all.push_back(blame->sentence);
    all.push_back(aboutSeeds);
    return sentences(std::move(all));
  }
};

}  // namespace faultline
