// Names the passes for `opt`, and places them in Clang's pipeline.
#pragma once

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace hipshot {

void registerPasses(llvm::PassBuilder &Builder);

/// No kernel gets a table variant.
void disableTables();

/// The module is only part of a device program, so the passes that need all of
/// it wait for the link.
void deferToDeviceLink();

} // namespace hipshot
