// A program with no console of its own, so that a double click opens only the window. It borrows the console of a
// terminal that starts it.
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <QString>
#include <cstdio>

#include "app/cli/commands.h"

namespace {

bool leadsSomewhere(DWORD stream) { return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN; }

/// Whatever has not been sent to a file or a pipe goes to the terminal, if there is one.
void borrowConsole() {
  const bool hasOutput = leadsSomewhere(STD_OUTPUT_HANDLE);
  const bool hasErrors = leadsSomewhere(STD_ERROR_HANDLE);
  if (AttachConsole(ATTACH_PARENT_PROCESS)) {
    // For reading too, or Windows will not say that it is a console.
    if (!hasOutput) std::freopen("CONOUT$", "w+", stdout);
    if (!hasErrors) std::freopen("CONOUT$", "w+", stderr);
  }
  // A file gets the same bytes as on other systems.
  for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
}

}  // namespace

// Windows's shells leave "*.toml" as it is, so MinGW is asked to expand it.
int _dowildcard = 1;  // NOLINT(bugprone-reserved-identifier): the name is MinGW's

int wmain(int count, wchar_t** wideArguments) {
  borrowConsole();
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) arguments.push_back(QString::fromWCharArray(wideArguments[i]).toStdString());
  return faultline::cli::dispatch(std::move(arguments));
}
