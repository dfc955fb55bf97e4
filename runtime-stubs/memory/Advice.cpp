#include "memory/Advice.h"

#include "support/RangeMap.h"

#include <mutex>
#include <utility>

namespace hipshot {

namespace {

struct GivenHints {
  std::mutex Mutex;
  std::map<Hint, RangeMap> Values;
};

} // namespace

/// Never destroyed, since global destructors free memory.
static GivenHints &givenHints() {
  static GivenHints &Instance = *new GivenHints;
  return Instance;
}

/// Pages count from the allocation's start, so that it shares none with
/// another.
static std::pair<uintptr_t, uintptr_t> pagesOf(const HintedBytes &Where) {
  constexpr size_t Page = 4096;
  const auto Base = reinterpret_cast<uintptr_t>(Where.Block.Base);
  const size_t End = (Where.Offset + Where.Size + Page - 1) / Page * Page;
  return {Base + Where.Offset / Page * Page,
          Base + std::min(End, Where.Block.Size)};
}

void setHint(Hint Which, const HintedBytes &Where, std::optional<int> Value) {
  const auto [Begin, End] = pagesOf(Where);
  std::lock_guard Lock(givenHints().Mutex);
  RangeMap &Values = givenHints().Values[Which];
  if (Value)
    Values.assign(Begin, End, *Value);
  else
    Values.erase(Begin, End);
}

std::optional<int> commonHint(Hint Which, const HintedBytes &Where) {
  const auto [Begin, End] = pagesOf(Where);
  std::optional<int> Common;
  std::lock_guard Lock(givenHints().Mutex);
  const bool IsUniform =
      givenHints().Values[Which].allOf(Begin, End, [&](int Value) {
        return std::exchange(Common, Value).value_or(Value) == Value;
      });
  return IsUniform ? Common : std::nullopt;
}

void forgetHints(const Allocation &Block) {
  const auto [Begin, End] = pagesOf({Block, 0, Block.Size});
  std::lock_guard Lock(givenHints().Mutex);
  for (auto &[Which, Values] : givenHints().Values)
    Values.erase(Begin, End);
}

} // namespace hipshot
