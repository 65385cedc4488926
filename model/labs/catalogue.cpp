#include "model/labs/catalogue.h"

#include "model/base/names.h"

// Each entry is a folder beside this file, whose namespace has a `Lab declare()`.
#define FAULTLINE_LABS(LAB) \
  LAB(lease) LAB(retry) LAB(fanout) LAB(lww) LAB(queue) LAB(clocks) LAB(storm) LAB(herd) LAB(day)

namespace faultline {

#define FAULTLINE_DECLARE(folder) \
  namespace folder {              \
  Lab declare();                  \
  }
FAULTLINE_LABS(FAULTLINE_DECLARE)

const std::vector<const Lab*>& labs() {
#define FAULTLINE_CALL(folder) folder::declare(),
  static const std::vector<Lab> declared{FAULTLINE_LABS(FAULTLINE_CALL)};
  static const std::vector<const Lab*> all = [] {
    std::vector<const Lab*> pointers;
    pointers.reserve(declared.size());
    for (const Lab& lab : declared) pointers.push_back(&lab);
    return pointers;
  }();
  return all;
}

Parsed<const Lab*> findLab(std::string_view typed) {
  const auto index = findName(typed, namesOf(labs(), &Lab::name), text("lab"));
  return index ? Parsed<const Lab*>(labs()[*index]) : index.error();
}

}  // namespace faultline
