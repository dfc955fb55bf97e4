// Storage for __managed__ variables, which lasts as long as the process.
// Thread-safe.
#pragma once

#include <cstddef>

namespace hipshot {

/// Starts the runtime. With no device the storage is plain memory, so that host
/// code still works.
void *allocateManagedVariable(const void *InitialValue, size_t Size,
                              size_t Alignment);

bool hasManagedVariables();

} // namespace hipshot
