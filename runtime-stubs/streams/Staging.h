// Decides which copies of ordinary memory are staged by the runtime's threads
// rather than by the driver's one (docs/host-calls.md), and keeps each device's
// pinned rings for them. Thread-safe.
#pragma once

#include "streams/Stream.h"

namespace hipshot {

/// The program has allocated this much of the device's memory. If one copy of
/// it would repay that, this sets staging up, so that the copy need not.
void expectCopies(Device &On, size_t Bytes);

/// As Stream::copy. WillWait is whether the caller then waits for the stream.
Status copyOrStage(Stream &On, const Copy &Work, bool WillWait);

} // namespace hipshot
