// Lambdas outside any function keep their own bodies, however their namespace
// is split into blocks, in host code and as kernels' arguments.
#include "check.h"

namespace outer::inner {
auto one = [] __host__ __device__(int x) { return x + 1; };
auto nestedOne = [] __host__ __device__ {
  return [] __host__ __device__(int x) { return x + 10; };
}();
auto genericOne = [] __host__ __device__(auto x) { return x + 100; };
int defaultOne(int x = [] { return 1000; }()) { return x; }
} // namespace outer::inner

namespace outer {
namespace inner {
auto two = [] __host__ __device__(int x) { return x + 2; };
auto nestedTwo = [] __host__ __device__ {
  return [] __host__ __device__(int x) { return x + 20; };
}();
auto genericTwo = [] __host__ __device__(auto x) { return x + 200; };
int defaultTwo(int x = [] { return 2000; }()) { return x; }
} // namespace inner
} // namespace outer

namespace {
auto three = [] __host__ __device__(int x) { return x + 3; };
} // namespace
namespace {
auto four = [] __host__ __device__(int x) { return x + 4; };
} // namespace

auto five = [] __host__ __device__(int x) { return x + 5; };
extern "C++" {
auto six = [] __host__ __device__(int x) { return x + 6; };
}
extern "C" {
static auto seven = [] __host__ __device__(int x) { return x + 7; };
}

template <class Body> __global__ void apply(Word *out, Body body) {
  echo(out, body(0));
}

template <class Body> void expectOnBoth(Body body, int want) {
  std::string what = "lambda " + std::to_string(want);
  expectEqual(what + " on the host", std::vector{body(0)}, {want});
  expectEcho(what, [&](Word *out) { apply<<<1, 1>>>(out, body); }, want);
}

int main() {
  using namespace outer::inner;
  expectOnBoth(one, 1);
  expectOnBoth(two, 2);
  expectOnBoth(three, 3);
  expectOnBoth(four, 4);
  expectOnBoth(five, 5);
  expectOnBoth(six, 6);
  expectOnBoth(seven, 7);
  expectOnBoth(nestedOne, 10);
  expectOnBoth(nestedTwo, 20);
  expectOnBoth(genericOne, 100);
  expectOnBoth(genericTwo, 200);
  EXPECT(defaultOne() == 1000 && defaultTwo() == 2000);
  return finish();
}
