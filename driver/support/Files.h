// The files of one run. However it ends, no temporary file is left, and no
// output unless keepOutputs was called.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"

#include <string>

namespace hipshot::driver {

/// This run's private directory, which is created on first use.
const std::string &scratchDirectory();

bool isScratch(llvm::StringRef Path);

/// Returns a new path in the scratch directory that ends in Name.
std::string scratchFile(const llvm::Twine &Name);

/// Has Path removed if the run fails, and returns it.
std::string claimOutput(std::string Path);

/// Marks the run as successful.
void keepOutputs();

/// For these, "-" is the standard stream. Writing is atomic.
std::string readFile(llvm::StringRef Path);
void writeFile(llvm::StringRef Path, llvm::StringRef Contents);
std::error_code tryWriteFile(llvm::StringRef Path, llvm::StringRef Contents);

/// Is not atomic.
std::error_code writeInPlace(llvm::StringRef Path, llvm::StringRef Contents);

std::string withExtension(llvm::StringRef Path, llvm::StringRef Extension);

} // namespace hipshot::driver
