// A device variable's initialiser may hold the variable's own address, as the
// head of an empty circular list does.
#include "check.h"

struct Link {
  Link *next, *previous;
  unsigned value;
};
__device__ Link head = {&head, &head, 7};
__device__ Link spare;

__global__ void insertAndWalk(Word *out) {
  bool wasEmpty = head.next == &head && head.previous == &head;
  spare = {head.next, &head, 30};
  head.next->previous = &spare;
  head.next = &spare;
  unsigned total = head.value;
  for (Link *link = head.next; link != &head; link = link->next)
    total += link->value;
  echo(out, wasEmpty, total, head.previous == &spare);
}

int main() {
  expectEcho(
      "ring", [](Word *out) { insertAndWalk<<<1, 1>>>(out); }, true, 37u, true);
  return finish();
}
