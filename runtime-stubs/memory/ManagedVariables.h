// Storage for __managed__ variables, which lasts as long as the process.
// Thread-safe.
#pragma once

#include "device/Device.h"

namespace hipshot {

/// With no Owner, or if it has no room, the storage is plain memory, so that
/// host code still works.
void *allocateManagedVariable(Device *Owner, const void *InitialValue,
                              size_t Size, size_t Alignment);

} // namespace hipshot
