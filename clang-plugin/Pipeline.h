// Names the passes for `opt`, and places them in Clang's pipeline.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace hipshot {

void registerPasses(llvm::PassBuilder &Builder);

/// No kernel gets a table variant.
void disableTables();

/// No kernel is specialised for its launches.
void disableSpecializing();
bool isSpecializing();
void useProfile(llvm::StringRef Path);

/// The module is only part of a device program, so the passes that need all of
/// it wait for the link.
void deferToDeviceLink();

} // namespace hipshot
