// A graph keeps addresses for as long as the program likes. These records let a
// launch notice that the memory behind one has been freed. Thread-safe.
#pragma once

#include "code/LoadedKernel.h"

#include <span>
#include <vector>

namespace hipshot {

/// Bytes that lay in one allocation when a node was given their address.
struct Buffer {
  const char *Begin, *End;
};

using Buffers = std::vector<Buffer>;

/// A kernel is taken to need all from each pointer to its allocation's end.
Buffers buffersOf(const LoadedKernel &Callee, const void *Arguments);
/// Only their first bytes, since a copy or fill has its own check of bounds.
Buffers buffersOf(const Copy &Work);
Buffers buffersOf(const Fill &Work);
Buffers buffersOf(ValueOperations Work);

/// The first that is no longer allocated, or null. A later allocation that
/// covers one will do, since the program may have seen that it does.
const Buffer *findFreed(std::span<const Buffer> Needed);

/// Changes whenever the answer of findFreed may. Takes no lock.
uint64_t bufferEpoch();

Status describeFreed(const Buffer &Freed);

} // namespace hipshot
