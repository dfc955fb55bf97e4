#include "streams/NullStreamOrder.h"

#include "device/Device.h"
#include "streams/Stream.h"
#include "streams/StreamCapture.h"

#include <algorithm>

namespace hipshot {

Status NullStreamOrder::endTurn() {
  Marks Ends;
  Status Result;
  for (Stream *Holder : Holders)
    if (Status Ended = Holder->endTurn(Ends); !Ended.ok())
      Result = Ended;
  Holders.clear();
  PreviousTurn = std::move(Ends);
  return Result;
}

Status NullStreamOrder::giveTurn(Stream &Next,
                                 std::unique_lock<std::mutex> &Lock) {
  if (Next.kind() == StreamKind::Null &&
      invalidateCaptures(/*BlockingOnly=*/true))
    return {Error::CaptureImplicit,
            "the null stream was used while a blocking stream was being "
            "captured; capture a hipStreamNonBlocking stream"};

  std::lock_guard OrderLock(Mutex);
  if (!Holders.empty() && Holders.front()->kind() != Next.kind())
    HIPSHOT_TRY(endTurn());
  Lock.lock();
  if (Next.HasTurn)
    return {};
  for (const std::unique_ptr<BackendEvent> &Mark : PreviousTurn)
    if (!Mark->query().ok())
      HIPSHOT_TRY(
          Next.Out.use([&](BackendStream &To) { return To.wait(*Mark); }));
  Holders.push_back(&Next);
  Next.HasTurn = true;
  return {};
}

void NullStreamOrder::noteCapture(Stream &On, bool Begun) {
  std::lock_guard Lock(CaptureMutex);
  if (Begun)
    Captured.insert(&On);
  else
    Captured.erase(&On);
}

bool NullStreamOrder::isBlockingStreamCaptured() {
  std::lock_guard Lock(CaptureMutex);
  return std::ranges::any_of(Captured, [](Stream *Each) {
    return Each->kind() == StreamKind::Blocking;
  });
}

bool NullStreamOrder::invalidateCaptures(bool BlockingOnly) {
  std::lock_guard Lock(CaptureMutex);
  bool Found = false;
  for (Stream *Each : Captured)
    if (StreamCapture *Capture = Each->capture();
        Capture && (!BlockingOnly || Each->kind() == StreamKind::Blocking)) {
      Capture->invalidate();
      Found = true;
    }
  return Found;
}

void NullStreamOrder::forget(Stream &Idle) {
  std::lock_guard Lock(Mutex);
  std::erase(Holders, &Idle);
}

void NullStreamOrder::clear() {
  std::scoped_lock Lock(Mutex, CaptureMutex);
  Holders.clear();
  PreviousTurn.clear();
  Captured.clear();
}

} // namespace hipshot
