// The device bitcode that objects compiled with -fgpu-rdc carry.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <map>
#include <string>

namespace hipshot::driver {

struct RelocatableUnit {
  /// The object or archive that it came from.
  std::string File;
  /// Paths by target name.
  std::map<std::string, std::string> Bitcode;
  bool Tables = true;
};

/// By unit id, so that an archive that is named twice counts once.
using RelocatableUnits = std::map<std::string, RelocatableUnit>;

/// The units in the objects and archives. Those that a partial link has already
/// given an image keep it, unless the others need their symbols.
RelocatableUnits findUnitsToLink(llvm::ArrayRef<std::string> Files);

/// The symbols by which a unit's host code refers to its bundle, and to the
/// handle that the bundle is registered under.
std::string unitSymbol(llvm::StringRef Prefix, llvm::StringRef UnitId);
inline constexpr llvm::StringLiteral BundlePrefix = "__hip_fatbin_";
inline constexpr llvm::StringLiteral HandlePrefix = "__hip_gpubin_handle_";

} // namespace hipshot::driver
