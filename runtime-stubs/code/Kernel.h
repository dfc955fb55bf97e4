// A kernel as the program names it. Thread-safe. Owned by its image.
#pragma once

#include "code/LoadedKernel.h"

#include <atomic>

namespace hipshot {

class Image;

class Kernel {
public:
  /// A module's kernel has no descriptor, and is its own handle.
  Kernel(Image &Home, std::string Name, KernelDescriptor *Descriptor,
         const void *Handle);

  /// What findKernel knows it by.
  const void *handle() const { return Handle; }
  Image &home() const { return Home; }
  KernelDescriptor *descriptor() const { return Descriptor; }
  /// The mangled name.
  const std::string &name() const { return Name; }

  /// Loads the image on first use. The result lasts until On is reset.
  Status load(Device &On, LoadedKernel *&Result);
  void forget(const Device &On);

  /// Packs one pointer per argument into Block, of the kernel's block size.
  Status pack(Device &On, void *const *Arguments, void *Block, uint32_t &Size);

private:
  Image &Home;
  std::string Name;
  KernelDescriptor *Descriptor;
  const void *Handle;
  std::atomic<LoadedKernel *> Loaded[MaxDevices];
};

/// Handle is a `&kernel`, or a Kernel's own address, as a module gives out.
/// Takes no lock.
Status findKernel(const void *Handle, Kernel *&Result);
/// A null Target unbinds it.
void bindKernelHandle(const void *Handle, Kernel *Target);

} // namespace hipshot
