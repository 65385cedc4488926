#include <QFileInfo>

#include "app/cli/console.h"
#include "app/files.h"
#include "app/links.h"
#include "model/compare/experiment.h"
#include "scenarios/builtins.h"
#include "scenarios/writer.h"

namespace faultline::cli {
namespace {

Parsed<QString> fragmentFor(const QString& name, FileContent loaded, bool isChanged) {
  const bool isBuiltIn = !QFileInfo(name).isFile() && !holdsAFile(name);
  if (isBuiltIn && !isChanged) return name.trimmed();
  if (loaded.lesson) return fragmentHolding(textOfLesson(name));
  if (isChanged) loaded.scenario.expect.clear();
  if (isBuiltIn && !sameCauses(loaded.scenario, *builtin(name.toStdString()))) dropBuiltinText(loaded.scenario);
  return fragmentHolding(QByteArray::fromStdString(writeScenario(loaded.scenario)));
}

}  // namespace

Status link(const Options& options) {
  const std::string& input = options.inputs.front();
  std::optional<FileContent> loaded = loadInput(input, options);
  if (!loaded) return kBadInput;
  const bool isChanged = !options.set.empty();
  if (loaded->lesson && isChanged) return fail("--set", text("it cannot change a lesson; edit its steps"));

  const QString name = withoutAddress(QString::fromStdString(input));
  const Parsed<QString> fragment = fragmentFor(name, std::move(*loaded), isChanged);
  if (!fragment) return fail(input, fragment.error());
  const Parsed<QString> whole = linkTo(QString::fromStdString(options.base), *fragment);
  if (!whole) return fail("--base", whole.error());
  print(whole->toStdString());
  return kDone;
}

}  // namespace faultline::cli
