// Virtual memory: reserved addresses, memory with no address, and the mappings
// that join them. Each mapping is an allocation. Thread-safe.
#pragma once

#include "memory/Allocations.h"

namespace hipshot::mappings {

/// What the program holds memory by.
using Handle = void *;

Status granularity(Device &On, size_t &Bytes);
Status reserve(Device &On, size_t Size, size_t Alignment, void *Wanted,
               void *&Base);
/// Fails while any of it is mapped.
Status unreserve(void *Base, size_t Size);

// Each of these gives the program one reference.
Status create(Device &On, size_t Size, bool Exportable, Handle &Made);
Status importFile(Device &On, int File, Handle &Made);
Status retain(const void *Address, Handle &Mapped);

/// The memory lasts until it is also unmapped.
Status release(Handle Memory);
Status exportFile(Handle Memory, int &File);
Status describe(Handle Memory, Device *&Owner, bool &Exportable);

Status map(void *Base, size_t Size, Handle Memory);
// These two take whole mappings, and wait for queued work before they take any
// access away.
Status unmap(void *Base, size_t Size);
Status protect(void *Base, size_t Size, Device &For, Protection Access);
Status protectionOf(const void *Address, const Device &For, Protection &Access);

} // namespace hipshot::mappings
