#pragma once

#include "Options.h"

namespace hipshot::driver {

/// Links the -fgpu-rdc device code in the objects and archives into one image
/// for each target. Returns an object that holds the images, if there are any.
/// A partial link that cannot do so only warns.
std::optional<std::string> linkDeviceCode(llvm::ArrayRef<std::string> Files,
                                          const Options &Opts);

} // namespace hipshot::driver
