// The functions that compiled host code calls (abi/KernelDescriptor.h).
#include "code/Registry.h"
#include "memory/ManagedVariables.h"
#include "process/BackendChoice.h"
#include "process/Runtime.h"
#include "process/ThreadState.h"
#include "support/Demangle.h"
#include "support/Lifetime.h"

#include <link.h>

using namespace hipshot;

/// The rest of the program segment that Start lies in. A linked bundle's size
/// is known only from its own header, which may be damaged.
static std::string_view segmentFrom(const void *Start) {
  std::span<const char> Rest(static_cast<const char *>(Start), size_t{0});
  auto Visit = [](dl_phdr_info *Object, size_t, void *Data) {
    auto &Result = *static_cast<std::span<const char> *>(Data);
    for (const auto &Segment :
         std::span(Object->dlpi_phdr, Object->dlpi_phnum)) {
      uintptr_t Offset = reinterpret_cast<uintptr_t>(Result.data()) -
                         Object->dlpi_addr - Segment.p_vaddr;
      if (Segment.p_type == PT_LOAD && Offset < Segment.p_memsz) {
        Result = {Result.data(), Segment.p_memsz - Offset};
        return 1;
      }
    }
    return 0;
  };
  dl_iterate_phdr(Visit, &Rest);
  return {Rest.begin(), Rest.end()};
}

static Status describeUnregistered(const KernelDescriptor &Descriptor) {
  if (Descriptor.Version != DescriptorVersion)
    return {Error::InvalidImage,
            "the program has kernel descriptors of format " +
                std::to_string(Descriptor.Version) +
                " and this Hipshot reads " + std::to_string(DescriptorVersion) +
                "; upgrade Hipshot"};
  return {Error::InvalidDeviceFunction,
          demangle(Descriptor.Name) +
              " has no device code loaded; compile its file for a device, and "
              "launch it only while its library is open"};
}

static Status launch(const KernelDescriptor &Descriptor, const void *Block) {
  CallConfiguration Call;
  HIPSHOT_TRY(popConfiguration(Call));
  HIPSHOT_TRY(checkNotCutOff());
  if (Descriptor.Version != DescriptorVersion || !Descriptor.RuntimeState)
      [[unlikely]]
    return describeUnregistered(Descriptor);
  Stream *Queue = nullptr;
  HIPSHOT_TRY(findStream(Call.Stream, Queue));
  return Queue->launch({static_cast<Kernel *>(Descriptor.RuntimeState),
                        Call.Shape, Block, Descriptor.BlockSize});
}

HIPSHOT_EXPORT void hipshotLaunch(KernelDescriptor *Kernel, const void *Block) {
  conclude(launch(*Kernel, Block));
}

HIPSHOT_EXPORT void *hipshotRegisterImage(const BundleWrapper *Wrapper) {
  bool IsKnown = Wrapper->Magic == BundleWrapper::HipMagic;
  Image &Added = Registry::get().addLinked(
      IsKnown ? segmentFrom(Wrapper->Bundle) : std::string_view());
  preloadDrivers(Added);
  return &Added;
}

HIPSHOT_EXPORT void hipshotUnregisterImage(void *Handle) {
  // At exit the driver may be gone, and later destructors may still launch.
  if (!isExiting() && !isCutOffAtExit())
    Registry::get().remove(*static_cast<Image *>(Handle));
}

HIPSHOT_EXPORT void hipshotRegisterKernel(void *Home, const void *Handle,
                                          KernelDescriptor *Kernel) {
  if (Kernel->Version == DescriptorVersion)
    Registry::get().addKernel(*static_cast<Image *>(Home), Handle, *Kernel);
}

HIPSHOT_EXPORT void hipshotRegisterVariable(void *Home, void *Shadow,
                                            const char *Name, size_t) {
  Registry::get().addVariable(*static_cast<Image *>(Home), Shadow, Name);
}

HIPSHOT_EXPORT void hipshotRegisterManagedVariable(void *Home, void **Pointer,
                                                   const void *InitialValue,
                                                   const char *Name,
                                                   size_t Size,
                                                   unsigned Alignment) {
  // Every image that defines an inline variable registers it.
  if (!*Pointer) {
    Device *Owner = nullptr;
    findDevice(0, Owner).print();
    *Pointer = allocateManagedVariable(Owner, InitialValue, Size, Alignment);
  }
  static_cast<Image *>(Home)->addManagedVariable(Name, *Pointer);
}
