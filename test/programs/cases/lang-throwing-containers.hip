// Kernels may call the accessors that throw on the host. A failed check ends
// the kernel with an error.
// FLAGS: -D_GLIBCXX_ASSERTIONS
#include "check.h"

#include <array>
#include <optional>
#include <string_view>
#include <variant>

__global__ void pick(Word *out, std::array<int, 3> table, unsigned index) {
  std::optional<int> found(table.at(index));
  std::variant<float, int> either(found.value());
  std::string_view name("kernel");
  echo(out, std::get<int>(either), name.at(index), name.substr(index).size());
}

int main() {
  expectEcho(
      "in range", [](Word *out) { pick<<<1, 1>>>(out, {{10, 20, 30}}, 2); }, 30,
      'r', 4);
  Word *out = nullptr;
  HIP_OK(hipMalloc(&out, 3 * sizeof *out));
  pick<<<1, 1>>>(out, {{10, 20, 30}}, 3);
  EXPECT(hipDeviceSynchronize() != hipSuccess);
  return finish();
}
