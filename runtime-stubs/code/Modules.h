// Images that the program loads itself. They keep a copy of the bytes, whose
// size is read from their header. Thread-safe.
#pragma once

#include "code/Image.h"

namespace hipshot {

Status loadModule(Device &On, const void *Bytes, Image *&Result);
Status loadModuleFile(Device &On, const char *Path, Image *&Result);
/// A module's handle is its address. Takes no lock.
Status findModule(void *Handle, Image *&Result);
Status unloadModule(Image &Module);

} // namespace hipshot
