// Keeps the checker's records in step with a stream's work. Each of these comes
// just before the work is queued, and is called as the stream's methods are.
#pragma once

#include "check/Process.h"
#include "contract/Backend.h"

namespace hipshot::checker {

Status precede(BackendStream &Queue, const Copy &Work);
Status precede(BackendStream &Queue, const Fill &Work);
void precede(const HostCall &Work);

/// Host calls that lend a pool's block, or take it back, at their place in a
/// stream. Each must run once.
HostCall lendInOrder(void *Base, size_t Size);
HostCall reclaimInOrder(const void *Base);

} // namespace hipshot::checker
