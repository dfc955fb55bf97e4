// What compiled host code hands to the runtime. Users' objects and executables
// hold these structures and calls, so they only ever change behind a new
// DescriptorVersion (docs/formats.md).
#pragma once

#include <cstddef>
#include <cstdint>

namespace hipshot {

inline constexpr uint32_t DescriptorVersion = 1;

/// The most bytes that a kernel's arguments may take, padding included.
inline constexpr uint32_t MaxBlockSize = 32764;
/// The limit of older NVIDIA GPUs, which few kernels come near.
inline constexpr uint32_t SmallBlockSize = 4096;

/// The alignment of the block that a stub passes to hipshotLaunch.
inline constexpr uint32_t BlockAlignment = 16;

/// Where one argument lies in the block.
struct ArgumentSlot {
  uint32_t Offset;
  uint32_t Size;

  bool operator==(const ArgumentSlot &) const = default;
  template <class Archive>
  friend void transfer(Archive &Stored, ArgumentSlot &Slot) {
    Stored(Slot.Offset, Slot.Size);
  }
};

/// One kernel in one translation unit. It lives in writable static storage.
struct KernelDescriptor {
  uint32_t Version;
  /// The end of the last argument, not rounded up.
  uint32_t BlockSize;
  /// Equals KernelFacts::LayoutHash if host and device agree on the layout.
  uint64_t LayoutHash;
  /// The kernel's symbol in the device image.
  const char *Name;
  const ArgumentSlot *Arguments;
  uint64_t ArgumentCount;
  /// The runtime's own state for this kernel. The compiler leaves it null.
  void *RuntimeState;
};

/// Clang's record of the offload bundle that a translation unit embeds.
struct BundleWrapper {
  static constexpr uint32_t HipMagic = 0x48495046;

  uint32_t Magic;
  uint32_t Version;
  const void *Bundle;
  const void *Unused;
};

} // namespace hipshot

extern "C" {

/// Launches with the configuration on top of the calling thread's stack, and
/// pops it. Block holds BlockSize bytes, and is dead once the call returns.
void hipshotLaunch(hipshot::KernelDescriptor *Kernel, const void *Block);

// A translation unit calls these from a constructor that runs before its
// user's constructors, and hipshotUnregisterImage through atexit.
void *hipshotRegisterImage(const hipshot::BundleWrapper *Wrapper);
void hipshotUnregisterImage(void *Image);

/// Handle is the value of `&kernel`. Several images may register one handle.
void hipshotRegisterKernel(void *Image, const void *Handle,
                           hipshot::KernelDescriptor *Kernel);

/// Shadow is the host address of a __device__ or __constant__ variable.
void hipshotRegisterVariable(void *Image, void *Shadow, const char *Name,
                             size_t Size);

/// Host code reaches a __managed__ variable through *Pointer, without calling
/// the runtime. Device code reaches it through the pointer variable Name.
void hipshotRegisterManagedVariable(void *Image, void **Pointer,
                                    const void *InitialValue, const char *Name,
                                    size_t Size, unsigned Alignment);
}
