// Device variables may hold each other's addresses in any pattern, in global
// and in constant memory, and the host sees the same addresses.
#include "check.h"

struct Link {
  const Link *next;
  unsigned value;
};
extern __device__ Link second, third;
__device__ Link first = {&second, 1};
__device__ Link second = {&third, 20};
__device__ Link third = {&first, 300};

static __device__ Link ring[2] = {{&ring[1], 4}, {&ring[0], 50}};
__constant__ Link fixed[2] = {{&fixed[1], 6}, {&fixed[0], 70}};
__device__ void *itself = &itself;

struct __attribute__((packed)) Packed {
  char tag;
  Packed *self;
};
__device__ Packed packed = {9, &packed};

__device__ unsigned walk(const Link *link, int steps) {
  unsigned total = 0;
  for (; steps != 0; --steps, link = link->next)
    total += link->value;
  return total;
}

__global__ void walkAll(Word *out, int steps) {
  static constexpr Link local[2] = {{&local[1], 8}, {&local[0], 90}};
  echo(out, walk(&first, steps), walk(ring, steps), walk(fixed, steps),
       walk(local, steps), itself == &itself, packed.self->self->tag);
}

int main() {
  expectEcho(
      "cycles", [](Word *out) { walkAll<<<1, 1>>>(out, 5); }, 342u, 112u, 158u,
      204u, true, 9);
  Link last;
  void *start = nullptr;
  HIP_OK(hipMemcpyFromSymbol(&last, HIP_SYMBOL(third), sizeof last));
  HIP_OK(hipGetSymbolAddress(&start, HIP_SYMBOL(first)));
  EXPECT(last.next == start);
  return finish();
}
