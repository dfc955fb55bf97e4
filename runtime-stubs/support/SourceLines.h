#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace hipshot {

struct SourceLine {
  std::string Function;
  /// FILE:LINE
  std::string Place;
};

/// What a tool such as addr2line prints, or nothing if it cannot start. Command
/// ends in null.
std::string readOutputOf(const char *const *Command);

/// The line of the instruction at Offset in a shared library, and then of each
/// call that it was inlined through. This asks addr2line or llvm-addr2line, and
/// gives nothing if neither is on the PATH or the library has no such line.
std::vector<SourceLine> findSourceLines(const std::string &Library,
                                        uintptr_t Offset);

} // namespace hipshot
