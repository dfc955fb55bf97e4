// Places one device's events on the host's time line. One thread at a time.
#pragma once

#include "contract/Backend.h"

namespace hipshot {

/// The host's monotonic clock.
int64_t hostNanoseconds();

class DeviceClock {
public:
  /// Ties the device's time to the host's. Comes before the events that read()
  /// is given are recorded.
  Status start(BackendDevice &Source);
  bool isStarted() const { return Anchor != nullptr; }

  /// When Marker, which is complete, happened.
  Status read(const std::shared_ptr<BackendEvent> &Marker,
              int64_t &Nanoseconds);

private:
  std::shared_ptr<BackendEvent> Anchor;
  int64_t AnchorTime = 0;
};

Status createTimingEvent(BackendDevice &Source,
                         std::shared_ptr<BackendEvent> &Result);

} // namespace hipshot
