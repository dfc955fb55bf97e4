// A kernel as the program names it, and as one device has loaded it.
// Thread-safe. Both are owned by the kernel's image.
#pragma once

#include "abi/ImageFacts.h"
#include "core/Runtime.h"

#include <atomic>

namespace hipshot {

class Image;

class LoadedKernel {
public:
  /// For an image without facts: a name, and unknown effects.
  const KernelFacts &facts() const { return Facts; }
  /// Where each of facts().Variables lies on this device.
  std::span<void *const> variableAddresses() const { return Variables; }
  const FunctionInfo &info() const { return Info; }
  BackendFunction &general() const { return *General; }
  /// Null if there is none.
  BackendFunction *variant() const { return Variant.get(); }

  Status allowDynamicShared(size_t Bytes);

  /// Checks the launch, and chooses the entry point. The choice holds while
  /// allocationEpoch() stays as it was before the call.
  Status prepare(const Launch &Work, Dispatch &Result);
  /// Why Work runs the entry point that it does, in words for the user.
  std::string explainEntry(const Dispatch &Work) const;

private:
  KernelFacts Facts;
  std::vector<void *> Variables;
  FunctionInfo Info;
  std::unique_ptr<BackendFunction> General, Variant;
};

class Kernel {
public:
  /// The mangled name.
  const std::string &name() const { return Name; }

  /// Loads the image on first use. The result lasts until On is reset.
  Status load(Device &On, LoadedKernel *&Result);

  /// Packs one pointer per argument into Block, of MaxBlockSize bytes.
  Status pack(Device &On, void *const *Arguments, void *Block, uint32_t &Size);

private:
  std::string Name;
};

/// Handle is a `&kernel`, or a Kernel's own address, as a module gives out.
/// Takes no lock.
Status findKernel(const void *Handle, Kernel *&Result);

/// Chains what may safely be chained in a graph whose dispatches are
/// unchained, where the device can. Holds as long as prepare()'s choice does.
void chainDispatches(Device &On, std::span<GraphStep> Steps);

std::string demangle(const std::string &Name);

} // namespace hipshot
