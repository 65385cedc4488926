#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

#include "app/cli/commands.h"

int main(int argc, char** argv) {
#ifdef M_MXFAST
  // glibc tidies these lists of small blocks at each large request, which a sweep makes once in every tiny run.
  mallopt(M_MXFAST, 0);
#endif
  return faultline::cli::dispatch({argv + 1, argv + argc});
}
