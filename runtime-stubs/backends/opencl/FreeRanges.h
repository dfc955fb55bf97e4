#pragma once

#include <cstddef>
#include <map>
#include <set>

namespace hipshot::opencl {

/// Disjoint ranges of addresses. Those that touch become one.
class FreeRanges {
public:
  using SizesByStart = std::map<char *, size_t>;

  /// Returns the range that now includes it.
  std::pair<char *, size_t> add(char *Start, size_t Size);
  /// Removes the start of the smallest range that has room. Null if none has.
  char *take(size_t Size);
  /// Removes the whole range that begins there.
  void remove(char *Start);

  const SizesByStart &all() const { return ByStart; }
  size_t bytes() const { return Bytes; }

private:
  void insert(char *Start, size_t Size);

  SizesByStart ByStart;
  std::set<std::pair<size_t, char *>> BySize;
  size_t Bytes = 0;
};

} // namespace hipshot::opencl
