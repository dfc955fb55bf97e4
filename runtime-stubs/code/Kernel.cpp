#include "code/Kernel.h"

#include "code/Image.h"
#include "device/Device.h"
#include "support/Demangle.h"
#include "support/HandleTable.h"

#include <cstring>

namespace hipshot {

void bindKernelHandle(const void *Handle, Kernel *Target) {
  HandleTable<Kernel>::set(Handle, Target);
}

Status findKernel(const void *Handle, Kernel *&Result) {
  Result = HandleTable<Kernel>::find(Handle);
  if (Result)
    return {};
  return {Error::InvalidDeviceFunction,
          "a function that is no kernel was used as one; pass a __global__ "
          "function that hipshot compiled"};
}

Kernel::Kernel(Image &Home, std::string Name, KernelDescriptor *Descriptor,
               const void *Handle)
    : Home(Home), Name(std::move(Name)), Descriptor(Descriptor),
      Handle(Handle ? Handle : this) {}

Status Kernel::load(Device &On, LoadedKernel *&Result) {
  std::atomic<LoadedKernel *> &Slot = Loaded[On.index()];
  Result = Slot.load(std::memory_order_acquire);
  if (Result) [[likely]]
    return {};
  // Loading may keep the driver from taking launches for a long time.
  On.flush();
  HIPSHOT_TRY(Home.loadKernel(On, Name, Result));
  if (Descriptor && (Descriptor->LayoutHash != Result->facts().LayoutHash ||
                     Descriptor->BlockSize != Result->facts().BlockSize))
    return {Error::InvalidDeviceFunction,
            "host and device lay out the arguments of " + demangle(Name) +
                " differently; define its types alike for both"};
  Slot.store(Result, std::memory_order_release);
  return {};
}

void Kernel::forget(const Device &On) { Loaded[On.index()] = nullptr; }

Status Kernel::pack(Device &On, void *const *Arguments, void *Block,
                    uint32_t &Size) {
  LoadedKernel *Callee = nullptr;
  HIPSHOT_TRY(load(On, Callee));
  Size = Callee->facts().BlockSize;
  if (!Callee->hasLayout() && Arguments)
    return {Error::NotSupported,
            "the argument layout of " + demangle(Name) +
                " is unknown; build it with hipshot or pass one buffer in "
                "`extra`"};
  std::memset(Block, 0, Size);
  for (const ArgumentSlot &Slot : Callee->facts().Arguments) {
    if (!Arguments || (Slot.Size != 0 && !*Arguments))
      return {Error::InvalidValue, "an argument of " + demangle(Name) +
                                       " is missing; pass a pointer to each"};
    if (Slot.Size != 0)
      std::memcpy(static_cast<char *>(Block) + Slot.Offset, *Arguments,
                  Slot.Size);
    ++Arguments;
  }
  return {};
}

} // namespace hipshot
