#pragma once

#include "Options.h"

namespace hipshot::driver {

/// Links a program or library. Objects holds one path for each of Opts.Sources.
void link(const Options &Opts, llvm::ArrayRef<std::string> Objects);

} // namespace hipshot::driver
