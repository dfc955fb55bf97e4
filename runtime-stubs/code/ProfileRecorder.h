// Under HIPSHOT_PROFILE, finds what each kernel's launches have in common, and
// adds that to the file as the process exits. Thread-safe.
#pragma once

#include "abi/Profile.h"
#include "contract/Commands.h"

#include <mutex>

namespace hipshot {

class KernelRecorder {
public:
  /// Allocates only for the first launch of a shape.
  void note(const KernelFacts &Facts, const LaunchShape &Shape,
            const void *Arguments, bool TablesRefused);
  KernelProfile result();

private:
  std::mutex Mutex;
  KernelProfile Seen;
};

/// Null unless the run is profiled. Adds the kernel to the profile. The result
/// lasts for ever, and serves all devices and all kernels of that name.
KernelRecorder *findRecorder(std::string_view Symbol, uint64_t LayoutHash);

} // namespace hipshot
