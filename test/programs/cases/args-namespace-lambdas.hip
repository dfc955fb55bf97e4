// Two lambdas that initialise variables in separate blocks of one namespace are
// different types, and each gets its own kernel.
#include "check.h"

namespace steps {
auto twice = [] __host__ __device__(int x) { return 2 * x; };
} // namespace steps
namespace steps {
auto thrice = [] __host__ __device__(int x) { return 3 * x; };
} // namespace steps

template <class Body> __global__ void apply(Word *out, Body body) {
  echo(out, body(10));
}

int main() {
  expectEcho(
      "first block", [](Word *out) { apply<<<1, 1>>>(out, steps::twice); }, 20);
  expectEcho(
      "second block", [](Word *out) { apply<<<1, 1>>>(out, steps::thrice); },
      30);
  return finish();
}
