#include "core/ManagedVariables.h"
#include "core/Allocations.h"
#include "core/Device.h"
#include "core/Registry.h"

#include <cstring>

namespace hipshot {

static std::atomic<bool> AnyManaged = false;

bool hasManagedVariables() { return AnyManaged; }

void *allocateManagedVariable(const void *InitialValue, size_t Size,
                              size_t Alignment) {
  size_t Room = Size + Alignment;
  Device *Owner = nullptr;
  void *Storage = nullptr;
  Status Allocated = findDevice(0, Owner);
  if (Allocated.ok())
    Allocated =
        Owner->backend().allocate(MemoryKind::Managed, Room, 0, Storage);
  if (!Allocated.ok()) {
    Allocated.print();
    Storage = ::operator new(Room);
  }
  auto *Base = static_cast<char *>(std::align(Alignment, Size, Storage, Room));
  std::memcpy(Base, InitialValue, Size);
  if (Allocated.ok()) {
    addAllocation({Base, Base, Size, MemoryKind::Variable, 0, Owner});
    AnyManaged = true;
  }
  return Base;
}

Status findVariable(Device &On, const void *Shadow, VariableLocation &Result) {
  std::optional<Allocation> Managed = findAllocation(Shadow);
  if (!Managed || Managed->Kind != MemoryKind::Variable ||
      Managed->HostBase != Shadow)
    return Registry::get().findVariable(On, Shadow, Result);
  Result = {Managed->Base, Managed->Size};
  return {};
}

} // namespace hipshot
