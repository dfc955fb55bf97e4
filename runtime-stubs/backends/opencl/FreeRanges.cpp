#include "backends/opencl/FreeRanges.h"

namespace hipshot::opencl {

void FreeRanges::insert(char *Start, size_t Size) {
  ByStart.emplace(Start, Size);
  BySize.emplace(Size, Start);
  Bytes += Size;
}

void FreeRanges::remove(char *Start) {
  const size_t Size = ByStart.extract(Start).mapped();
  BySize.erase({Size, Start});
  Bytes -= Size;
}

std::pair<char *, size_t> FreeRanges::add(char *Start, size_t Size) {
  if (auto After = ByStart.find(Start + Size); After != ByStart.end()) {
    Size += After->second;
    remove(After->first);
  }
  if (auto After = ByStart.lower_bound(Start); After != ByStart.begin())
    if (auto [Before, Length] = *std::prev(After); Before + Length == Start) {
      remove(Before);
      Start = Before;
      Size += Length;
    }
  insert(Start, Size);
  return {Start, Size};
}

char *FreeRanges::take(size_t Size) {
  const auto Best = BySize.lower_bound({Size, nullptr});
  if (Best == BySize.end())
    return nullptr;
  const auto [Room, Start] = *Best;
  remove(Start);
  if (Room != Size)
    insert(Start + Size, Room - Size);
  return Start;
}

} // namespace hipshot::opencl
