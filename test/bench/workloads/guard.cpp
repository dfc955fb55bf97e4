// What the table guard costs for a kernel with six tables and two outputs,
// among 100,000 allocations. Prints "name ns".
#include "code/TableGuard.h"
#include "memory/Allocations.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>

using namespace hipshot;

constexpr size_t PointerCount = 8, Allocations = 100000, Spacing = 8192;
using Block = std::array<uintptr_t, PointerCount>;

static uintptr_t baseOf(size_t Index) { return (Index + 1) * Spacing; }

/// Cycles through Sets blocks. Returns whether the guard admitted them all.
static bool time(const char *Name, TableGuard &Guard, size_t Sets) {
  constexpr size_t Calls = 20000;
  std::vector<Block> Blocks(Sets);
  size_t Next = 0;
  for (Block &Each : Blocks)
    for (uintptr_t &Pointer : Each)
      Pointer = baseOf(Next++ * 7919 % Allocations);

  bool Admitted = true;
  std::array<double, 51> Times{};
  for (double &Time : Times) {
    auto Start = std::chrono::steady_clock::now();
    for (size_t Call = 0; Call != Calls; ++Call)
      Admitted &= Guard.admits(Blocks[Call & (Sets - 1)].data());
    std::chrono::duration<double, std::nano> Took =
        std::chrono::steady_clock::now() - Start;
    Time = Took.count() / Calls;
  }
  std::ranges::sort(Times);
  std::printf("%s %.1f\n", Name, Times[Times.size() / 2]);
  return Admitted;
}

int main() {
  for (size_t Index = 0; Index != Allocations; ++Index)
    addAllocation(
        {.Base = reinterpret_cast<char *>(baseOf(Index)), .Size = Spacing / 2});
  KernelFacts Facts;
  VariantFacts Variant;
  for (uint32_t Index = 0; Index != PointerCount; ++Index) {
    Facts.Pointers.push_back(
        {.Offset = Index * 8, .Read = true, .Written = Index >= 6});
    if (Index < 6)
      Variant.Tables.push_back({.Offset = Index * 8});
  }
  TableGuard Guard(Facts, Variant, {});
  bool Admitted = time("warm", Guard, 1) && time("warm_ping_pong", Guard, 2) &&
                  time("cold", Guard, 64);
  return Admitted ? 0 : 1;
}
