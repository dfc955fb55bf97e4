// With 1 GB of address space, as under ulimit -v, the first HIP call succeeds
// or returns an error. It must not abort the program.
//
// UNSANITIZED: a sanitizer needs terabytes of address space
#include "check.h"

#include <sys/resource.h>

int main() {
  const rlimit limit{1000 << 20, 1000 << 20};
  EXPECT(setrlimit(RLIMIT_AS, &limit) == 0);
  void *block;
  (void)hipMalloc(&block, 4);
  return finish();
}
