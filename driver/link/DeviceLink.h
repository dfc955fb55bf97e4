#pragma once

#include "Options.h"
#include "compile/Container.h"

namespace hipshot::driver {

/// The commands that make Image from files of relocatable bitcode.
Task linkBitcode(const Flags &Modules, const DeviceFile &Image,
                 const Flags &ClangFlags, bool Tables, const Options &Opts);

/// Links the -fgpu-rdc device code in the objects and archives into one image
/// for each target. Returns an object that holds the images, if there are any.
/// A partial link that cannot do so only warns.
std::optional<std::string> linkDeviceCode(llvm::ArrayRef<std::string> Files,
                                          const Options &Opts);

} // namespace hipshot::driver
