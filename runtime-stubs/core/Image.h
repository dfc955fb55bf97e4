// Device code: an offload bundle or one bare image, loaded on each device when
// first needed there. Thread-safe.
#pragma once

#include "core/Kernel.h"

namespace hipshot {

struct VariableLocation {
  void *Address = nullptr;
  size_t Size = 0;
};

class Image {
public:
  /// The result, as a handle, is also known to findKernel.
  Status findKernel(Device &On, const std::string &Name, Kernel *&Result);
  Status findVariable(Device &On, const std::string &Name,
                      VariableLocation &Result);
};

// Images that the program loads itself. They keep a copy of the bytes, whose
// size is read from their header.
Status loadModule(Device &On, const void *Bytes, Image *&Result);
Status loadModuleFile(Device &On, const char *Path, Image *&Result);
Status findModule(void *Handle, Image *&Result);
Status unloadModule(Image &Module);

/// Shadow is the host's address for a __device__, __constant__ or __managed__
/// variable.
Status findVariable(Device &On, const void *Shadow, VariableLocation &Result);

} // namespace hipshot
