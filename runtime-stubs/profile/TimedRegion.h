// The work that one stream runs between two calls. Thread-safe.
#pragma once

#include "streams/Stream.h"
#include "support/Tracked.h"
#include "trace/Trace.h"

namespace hipshot {

class TimedRegion final : public Tracked<TimedRegion>, public DeviceResource {
public:
  static Status start(Stream &On, std::string Name,
                      std::unique_ptr<TimedRegion> &Result);
  ~TimedRegion();

  Status stop();
  /// Waits for the end.
  Status milliseconds(float &Result);

  void release(Device &) override;

private:
  TimedRegion(Stream &On, std::string Name);

  Device &Owner;
  /// A handle, since the stream may be destroyed first.
  void *const StreamHandle;
  std::mutex Lock;
  /// Has no End until it is stopped, and no events after a reset.
  TraceSpan Span;
};

} // namespace hipshot
