// The image's facts, as a global of the device module.
#pragma once

#include "abi/ImageFacts.h"

namespace llvm {
class Module;
} // namespace llvm

namespace hipshot {

/// No kernels and no variables, if M holds no facts.
ImageFacts readFacts(const llvm::Module &M);

/// Replaces any facts that M holds.
void writeFacts(llvm::Module &M, const ImageFacts &Facts);

} // namespace hipshot
