// Host lambdas that initialise variables in separate blocks of one namespace
// each run their own body, in a file that also has kernels.
#include "check.h"

namespace shape {
auto blocksFor = [](unsigned items) { return (items + 3) / 4; };
} // namespace shape
namespace shape {
auto bytesFor = [](unsigned items) { return items * 8; };
} // namespace shape

__global__ void report(Word *out, unsigned blocks, unsigned bytes) {
  echo(out, blocks, bytes);
}

int main() {
  expectEcho(
      "shape",
      [](Word *out) {
        report<<<1, 1>>>(out, shape::blocksFor(10), shape::bytesFor(10));
      },
      3u, 80u);
  return finish();
}
