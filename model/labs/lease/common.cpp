#include "model/labs/lease/common.h"

#include "model/labs/lease/holder.h"
#include "model/labs/lease/lock.h"
#include "model/labs/lease/store.h"

namespace faultline::lease {

namespace {

constexpr std::array kFences{Named{Fence::None, "none", "None"}, Named{Fence::Writes, "writes", "Writes"},
                             Named{Fence::ReadsAndWrites, "reads_and_writes", "Reads too"},
                             Named{Fence::Strict, "strict", "Strict"}};

}  // namespace

std::vector<Field> commonFields(Duration work, Duration latency) {
  return {
      choice("fence", "Fence at the store",
             "Whether the store refuses a token lower than the highest it has seen. Strict also refuses an equal one: "
             "a bug.",
             kFences)
          .guard(),
      duration("lease", "Lease", "How long a grant or a renewal lasts.", 15s, 40s).positive().featured(),
      duration("work", "Work before each write", "The gap between checking the lease and sending the write.", work,
               5 * work)
          .featured(),
      duration("renew_every", "Renew after", "How long after asking a holder renews its lease.", 5s, 20s).positive(),
      duration("timeout", "Timeout", "How long a holder waits before it sends again.", 2s, 10s).positive(),
      duration("latency", "Latency", "How long every message takes.", latency, 5 * latency),
  };
}

Config commonConfig(const Params& params) {
  return {.lease = params.duration("lease"),
          .renewEvery = params.duration("renew_every"),
          .work = params.duration("work"),
          .timeout = params.duration("timeout"),
          .fence = params.chosen("fence", kFences)};
}

std::vector<NodeSpec> commonNodes(const Params& params) {
  std::vector<Row> storeRows{Row::Below};
  if (!params.is("fence", "none")) storeRows = {Row::Above, Row::Below, Row::SecondBelow};
  return {
      {.name = "lock", .label = "Lock", .rows = {Row::Above}, .rank = -1, .inSentence = "the lock"},
      {"A", text("A"), Tone::First, {Row::Above}},
      {"B", text("B"), Tone::Second, {Row::Above}},
      {.name = "store", .label = "Store", .rows = std::move(storeRows), .inSentence = "the store"},
  };
}

Property noStaleWrite() {
  return {.key = "no_stale_write",
          .kind = Property::Kind::Safety,
          .label = "No stale write",
          .promise = "No write is applied after one made under a later grant."};
}

void addNodes(World& world, Shared& lab) {
  addNode<Lock>(world, lab);
  addNode<Holder>(world, lab);
  addNode<Holder>(world, lab);
  addNode<Store>(world, lab);
  if (lab.config.issuer == Issuer::Forked) addNode<Lock>(world, lab);
}

}  // namespace faultline::lease
