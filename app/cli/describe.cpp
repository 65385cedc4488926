#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/console.h"
#include "model/base/names.h"
#include "model/labs/catalogue.h"
#include "model/scenario/scenario.h"

namespace faultline::cli {
namespace {

void describeField(const Field& field, const std::string& indent) {
  const Text range = field.unit.empty() ? describeAllowed(field) : text("{} ({})", describeAllowed(field), field.unit);
  const Text initial = field.required ? text("required") : text("default {}", spelling(field.initial));
  print(text("{}- `{}`{}: {}; {}. {}. {}", indent, field.key,
             field.role == Field::Role::Guard ? text(" (guard)") : Text(), range, initial, field.label, field.help));
  for (const Field& member : field.members) describeField(member, indent + "  ");
}

}  // namespace

// As Markdown, so that the reference page is this very output.
Status describe(const Options& options) {
  const Parsed<SharedLab> found = findLab(options.inputs.front());
  if (!found) return fail("describe", found.error());
  const Lab& lab = **found;
  print(text("## {}: {}\n\n{}\n", lab.name, lab.title, lab.summary));
  print(text("Nodes, with the default parameters: {}.\n",
             alternatives(namesOf(Scenario(*found).nodes(), &NodeSpec::name))));
  print(text("Messages: {}.\n", fmt::to_string(fmt::join(namesOf(lab.messages, &Signal::name), ", "))));
  std::vector<Text> fix;
  fix.reserve(lab.fix.settings.size());
  for (const Setting& setting : lab.fix.settings) fix.push_back(text("`{}={}`", setting.key, spelling(setting.value)));
  print(text("Natural fix: {}.\n\nParameters:\n", joined(fix)));
  for (const Field& field : lab.params) describeField(field, "");
  print(text("\nMetrics:\n"));
  for (const Metric& metric : lab.metrics) print(text("- `{}`: {}", metric.key, metric.label));
  print(text(lab.properties.empty() ? "\nProperties: none.\n" : "\nProperties:\n"));
  for (const Property& property : lab.properties) {
    print(text("- `{}` ({}): {}", property.key, text(property.kind == Property::Kind::Safety ? "safety" : "liveness"),
               property.promise));
  }
  return kDone;
}

}  // namespace faultline::cli
