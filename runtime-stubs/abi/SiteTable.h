// The source lines and names behind the numbers in a checked module's reports
// (SpirvChecks.h).
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hipshot::checker {

/// A place in a function, as inlined into its callers.
struct Site {
  /// Indices into SiteTable::Names.
  uint32_t File = 0, Function = 0;
  uint32_t Line = 0, Column = 0;
  /// An earlier site, counted from 1, or 0.
  uint32_t Caller = 0;
  bool IsInSystemHeader = false;
};

struct Object {
  enum Spaces : uint8_t {
    Global,
    Constant,
    Shared,
    Private,
    Argument,
    Unknown
  };

  /// Empty if the source gives it none.
  std::string Name = {};
  /// Of its declaration, as FILE:LINE, or empty.
  std::string Place = {};
  uint8_t Space = Global;
  /// 0 for dynamic shared memory.
  uint64_t Size = 0;
  /// It is an array in a struct. All else but Size describes the whole.
  bool IsMember = false;
};

struct PointerParameter {
  std::string Name;
  /// In the argument block.
  uint32_t Offset = 0;
  bool IsRestricted = false, IsWritten = false;
};

struct CheckedKernel {
  /// Its symbol.
  std::string Name;
  std::vector<PointerParameter> Pointers;
};

struct SiteTable {
  std::vector<std::string> Names;
  std::vector<Site> Sites;
  std::vector<Object> Objects;
  std::vector<CheckedKernel> Kernels;
  /// Absolute, and each ends in a slash.
  std::vector<std::string> SystemFolders;

  bool isSystemHeader(std::string_view AbsolutePath) const;
};

std::string encodeSiteTable(const SiteTable &Table);

/// Accepts any bytes. In a result, every index is within bounds.
std::optional<SiteTable> decodeSiteTable(std::string_view Bytes);

} // namespace hipshot::checker
