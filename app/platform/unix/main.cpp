#include "app/cli/commands.h"

int main(int argc, char** argv) { return faultline::cli::dispatch({argv + 1, argv + argc}); }
