// With libstdc++'s assertions on, kernels still use std::array, std::optional,
// std::string_view and std::clamp.
// FLAGS: -D_GLIBCXX_ASSERTIONS
#include "check.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

__global__ void pick(Word *out, std::array<int, 4> table, unsigned index) {
  std::optional<int> found;
  if (index < table.size())
    found = std::optional<int>(table[index]);
  std::string_view name("kernel", 6);
  echo(out, *found, std::clamp(*found, table.front(), 25), name[index],
       table.back());
}

int main() {
  expectEcho(
      "checked", [](Word *out) { pick<<<1, 1>>>(out, {{10, 20, 30, 40}}, 2); },
      30, 25, 'r', 40);
  return finish();
}
