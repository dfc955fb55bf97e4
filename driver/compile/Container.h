// How device code gets into a host object.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace hipshot::driver {

class Target;

/// A file of device code for one target.
struct DeviceFile {
  const Target *For;
  std::string Path;
};

/// Returns Clang's offload bundle of the files.
std::string bundle(llvm::ArrayRef<DeviceFile> Files);

/// The same container as text, which is what Clang's -E and -S write.
std::string textBundleEntry(llvm::StringRef Id, llvm::StringRef Text);

/// Returns LLVM's offload binaries of the bitcode files, for -fgpu-rdc. Each
/// records its target, the compilation unit's id and, if the link must leave
/// out tables, that too.
std::string packageBitcode(llvm::ArrayRef<DeviceFile> Files,
                           llvm::StringRef UnitId, bool Tables);
inline constexpr llvm::StringLiteral TargetKey = "arch";
inline constexpr llvm::StringLiteral UnitIdKey = "hipshot-unit-v1";
inline constexpr llvm::StringLiteral NoTablesKey = "hipshot-no-tables";

/// Gives a section of an ELF object new contents, if it has that section.
/// This lets the host compile around a placeholder while the devices compile.
void replaceSection(std::string &Object, llvm::StringRef Name,
                    llvm::StringRef Contents);

} // namespace hipshot::driver
