// HIPSHOT_OFFLOAD_ARCH: targets that take the place of the AMD processors that
// a build names.
#pragma once

#include "support/Process.h"

#include "llvm/ADT/StringRef.h"

namespace hipshot::driver {

/// Takes commas, CMake's semicolons, or spaces between the names.
Flags parseReplacements(llvm::StringRef List);

Flags replacementsFromEnvironment();

/// The targets to build when a build asks for Named. Warns if that build was
/// configured for another number of lanes.
Flags replaceAmdProcessors(const Flags &Named, const Flags &Replacements);

/// The AMD processors that a build on this machine should be configured for.
Flags advertisedProcessors();

} // namespace hipshot::driver
