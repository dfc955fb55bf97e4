#pragma once

namespace llvm {
class CallBase;
} // namespace llvm

namespace hipshot {

/// Whether Call is the marker with which weakenRestrict lets other threads
/// write through its only argument.
bool isSharingMarker(const llvm::CallBase &Call);

} // namespace hipshot
