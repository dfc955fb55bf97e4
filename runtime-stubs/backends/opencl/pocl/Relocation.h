// Conda builds PoCL with room for any installation folder in the paths that it
// compiles in, and fills that folder in when installing. This does the same to
// the loaded copy, since PoCL has no setting for its data folder.
#pragma once

#include "backends/opencl/pocl/Release.h"

namespace hipshot::opencl::pocl {

/// Makes the PoCL that was loaded from Root use the files there, wherever it
/// was first installed. Call this before listing its devices.
void relocate(void *Library, Release Loaded, const std::string &Root);

} // namespace hipshot::opencl::pocl
