// A graph's node for the work that another library queued during a capture.
#pragma once

#include "contract/Backend.h"

namespace hipshot {

class Device;

/// Copies share the recording, which never changes.
class LibraryCall {
public:
  LibraryCall(Device &On, Recording Work);

  Device &device() const { return *On; }
  const Recording &recording() const { return *Recorded; }
  /// Fails if the device was reset, which unloads the library's kernels.
  Status check() const;

  bool operator==(const LibraryCall &) const = default;

private:
  Device *On;
  uint64_t Generation;
  std::shared_ptr<Recording> Recorded;
};

} // namespace hipshot
