// Kernels that differ only in an unnamed type or a lambda are told apart,
// whatever the host and the device each compile besides.
#include "check.h"

struct {
  __host__ __device__ int operator()() const { return 1; }
} one;
struct {
  __host__ __device__ int operator()() const { return 2; }
} two;
enum { Three = 3 };
enum { Four = 4 };

template <class Body> __global__ void call(Word *out, Body body) {
  echo(out, body());
}

template <class Enum, Enum Value> __global__ void constant(Word *out) {
  echo(out, int(Value));
}

// Only the device meets this type first.
__global__ void early(Word *out, decltype(two) body) { echo(out, body()); }

template <class Body> void expectCall(Body body, int want) {
  expectEcho(
      "body " + std::to_string(want),
      [&](Word *out) { call<<<1, 1>>>(out, body); }, want);
}

int main() {
  expectCall(one, 1);
  expectCall(two, 2);
  expectEcho(
      "four", [](Word *out) { constant<decltype(Four), Four><<<1, 1>>>(out); },
      4);
  expectEcho(
      "three",
      [](Word *out) { constant<decltype(Three), Three><<<1, 1>>>(out); }, 3);

#ifndef __HIP_DEVICE_COMPILE__
  EXPECT([] { return true; }());
#endif
  expectCall([] __device__ { return 5; }, 5);
  expectCall([] __device__ { return 6; }, 6);

  // Each side has its own text for this one.
#ifdef __HIP_DEVICE_COMPILE__
  auto twin = [] __device__(int x = 7) { return x; };
#else
  auto twin = [] __device__(int x = 0) { return x; };
#endif
  expectCall(twin, 7);
  expectEcho("early", [](Word *out) { early<<<1, 1>>>(out, two); }, 2);
  return finish();
}
