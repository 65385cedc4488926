#include "model/labs/catalogue.h"

#include "model/base/names.h"

// Each entry is a folder beside this file, whose namespace has a `LabDefinition define()`.
#define FAULTLINE_LABS(LAB) \
  LAB(lease) LAB(retry) LAB(fanout) LAB(lww) LAB(queue) LAB(clocks) LAB(storm) LAB(herd) LAB(day)

namespace faultline {

#define FAULTLINE_DECLARE(folder) \
  namespace folder {              \
  LabDefinition define();         \
  }
FAULTLINE_LABS(FAULTLINE_DECLARE)

namespace {

SharedLab builtInLab(LabDefinition definition) {
  const Parsed<SharedLab> lab = makeLab(std::move(definition));
  if (!lab) throw std::logic_error(lab.error().str());
  return *lab;
}

}  // namespace

const std::vector<SharedLab>& labs() {
#define FAULTLINE_MAKE(folder) builtInLab(folder::define()),
  static const std::vector<SharedLab> all{FAULTLINE_LABS(FAULTLINE_MAKE)};
  return all;
}

Parsed<SharedLab> findLab(std::string_view typed) {
  const auto index = findName(typed, namesOf(labs(), &Lab::name), text("lab"));
  if (!index) return index.error();
  return labs()[*index];
}

}  // namespace faultline
