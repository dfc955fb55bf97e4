// Addresses inside constants are real: a device variable may be initialised
// with another's address or a string, and printf takes an integer cast to a
// pointer.
#include "check.h"

struct Link {
  const Link *next;
  unsigned *cell;
};

__device__ unsigned cells[4] = {2, 3, 5, 7};
__device__ Link tail = {nullptr, &cells[3]};
__device__ Link head = {&tail, &cells[1]};
__device__ const char *names[] = {"alpha", "be"};

__global__ void follow(Word *out, int which) {
  unsigned product = 1, length = 0;
  for (const Link *link = &head; link; link = link->next)
    product *= (*link->cell)++;
  while (names[which][length])
    ++length;
  printf("marker %p %s\n", reinterpret_cast<void *>(4096), names[which]);
  echo(out, product, length, cells[1]);
}

int main() {
  expectEcho("first", [](Word *out) { follow<<<1, 1>>>(out, 0); }, 21u, 5u, 4u);
  expectEcho(
      "second", [](Word *out) { follow<<<1, 1>>>(out, 1); }, 32u, 2u, 5u);
  return finish();
}
