// A struct's last member may be a one-element array of pointers that the
// program allocates past. Every element must be reached, also when the struct's
// alignment leaves padding after that member.
#include "check.h"

#include <cstring>

struct Node {
  float4 bounds;
  const unsigned *items[1];
};

__global__ void sum(const Node *node, int count, unsigned *total) {
  unsigned result = 0;
  for (int i = 0; i < count; ++i)
    result += *node->items[i];
  *total = result;
}

int main() {
  DeviceArray<unsigned> values(Values{1, 10, 100, 1000}), total(1);
  std::vector<char> bytes(sizeof(Node) + 3 * sizeof(void *));
  for (int i = 0; i < 4; ++i) {
    const unsigned *item = values.get() + i;
    std::memcpy(&bytes[offsetof(Node, items) + i * sizeof item], &item,
                sizeof item);
  }
  DeviceArray<char> node(bytes);
  sum<<<1, 1>>>(reinterpret_cast<Node *>(node.get()), 4, total.get());
  expectEqual("sum of four items", total.read(), {1111});
  return finish();
}
