// Owns the streams and events of one device. Thread-safe.
#pragma once

#include "streams/Event.h"
#include "streams/NullStreamOrder.h"
#include "streams/Stream.h"

#include <unordered_map>

namespace hipshot {

class StreamSet final : public DeviceResource {
public:
  explicit StreamSet(Device &Owner) : Owner(Owner) {}

  Status nullStream(Stream *&Result);
  /// The calling thread's own blocking stream.
  Status perThreadStream(Stream *&Result);
  /// Priority is clamped to the device's range.
  Status createStream(StreamKind Kind, int Priority, Stream *&Result);
  Status createMaskedStream(std::span<const uint32_t> Mask, Stream *&Result);
  /// The stream of this device with that Stream::handle(), if it still exists.
  Stream *findOwnStream(void *Handle) const;
  Status adoptStream(void *Native, Stream *&Result);
  /// Waits for the stream's work first.
  Status destroy(Stream &Doomed);
  /// Whether all work submitted before the call is done. Does not wait.
  bool areIdle();

  bool isBlockingStreamCaptured() { return Order.isBlockingStreamCaptured(); }

  Status createEvent(EventOptions Options, Event *&Result);
  Status importEvent(const SharedHandle &Shared, Event *&Result);
  void destroy(Event &Doomed);

  Status permitWait(Device &) override;
  void releaseCode(Device &) override;
  void release(Device &) override;

private:
  Stream *addStream(StreamKind Kind, int Priority,
                    std::unique_ptr<BackendStream> Queue);
  Event *addEvent(EventOptions Options, std::unique_ptr<BackendEvent> Marker);

  Device &Owner;
  std::atomic<Stream *> Null = nullptr;
  NullStreamOrder Order;

  std::mutex Mutex;
  std::unordered_map<Stream *, std::unique_ptr<Stream>> Streams;
  std::unordered_map<Event *, std::unique_ptr<Event>> Events;
};

inline StreamSet &streamsOf(Device &On) { return On.resource<StreamSet>(); }

} // namespace hipshot
