#include "memory/ManagedVariables.h"

#include "memory/Allocations.h"

#include <cstring>

namespace hipshot {

void *allocateManagedVariable(Device *Owner, const void *InitialValue,
                              size_t Size, size_t Alignment) {
  size_t Room = Size + Alignment;
  void *Storage = nullptr;
  Status Allocated =
      Owner ? Owner->backend().allocate(MemoryKind::Managed, Room, 0, Storage)
            : Error::NoDevice;
  if (!Allocated.ok()) {
    Allocated.print();
    Storage = ::operator new(Room);
  }
  auto *Base = static_cast<char *>(std::align(Alignment, Size, Storage, Room));
  std::memcpy(Base, InitialValue, Size);
  if (!Allocated.ok())
    return Base;
  addAllocation({Base, Base, Size, MemoryKind::Variable, 0, Owner});
  // The program reaches it with no call in which to allocate it again.
  for (Device *Each : Device::all())
    Each->keepDriverState();
  return Base;
}

} // namespace hipshot
