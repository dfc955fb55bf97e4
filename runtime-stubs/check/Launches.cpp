#include "check/Launches.h"

#include "check/Regions.h"

#include <cstring>
#include <map>
#include <utility>

namespace hipshot::checker {

static uint64_t pointerAt(const void *Arguments, uint32_t Offset) {
  uint64_t Pointer = 0;
  std::memcpy(&Pointer, static_cast<const char *>(Arguments) + Offset,
              sizeof Pointer);
  return Pointer;
}

static void destroy(const Overlap *List) {
  while (List) {
    std::free(List->Users);
    delete std::exchange(List, List->Next);
  }
}

/// Pointers into one allocation may well reach different bytes of it, so only
/// the kernel's accesses can tell.
static Overlap *findOverlaps(const CheckedKernel &Kernel,
                             const void *Arguments) {
  std::map<const Region *, std::vector<uint32_t>> Sharers;
  for (uint32_t Index = 0; Index != Kernel.Pointers.size(); ++Index)
    if (const Region *Within = Started.load()->find(
            pointerAt(Arguments, Kernel.Pointers[Index].Offset));
        Within->Base && Within->Shape != Region::Heap)
      Sharers[Within].push_back(Index);

  Overlap *List = nullptr;
  for (auto &[Within, Indices] : Sharers) {
    Indices.resize(std::min<size_t>(Indices.size(), Overlap::MostPointers));
    // A pool may be yet to lend it, at another size.
    Overlap Found{Within->Base, capacityOf(*Within), nullptr, 0, 0, {}, List};
    bool IsWritten = false;
    for (uint32_t Index : Indices) {
      IsWritten |= Kernel.Pointers[Index].IsWritten;
      Found.RestrictedBits |= Kernel.Pointers[Index].IsRestricted
                              << Found.Count;
      Found.Parameters[Found.Count++] = Index + 1;
    }
    if (Found.Count < 2 || !Found.RestrictedBits || !IsWritten)
      continue;
    Found.Users = static_cast<uint8_t *>(std::calloc(1, Found.Size));
    if (!Found.Users)
      runOutOfMemory();
    List = new Overlap(Found);
  }
  return List;
}

uint32_t watchPointers(const CheckedKernel &Kernel, const void *Arguments) {
  Overlap *List = findOverlaps(Kernel, Arguments);
  for (uint32_t Ticket = 1; List && Ticket != LaunchWords::MostTickets;
       ++Ticket)
    if (Overlap *Free = nullptr;
        std::atomic_ref(Started.load()->Overlaps[Ticket])
            .compare_exchange_strong(Free, List))
      return Ticket;
  destroy(List);
  return 0;
}

void returnTicket(uint32_t Ticket) {
  destroy(std::atomic_ref(Started.load()->Overlaps[Ticket]).exchange(nullptr));
}

void noteUncheckedLaunch(const KernelFacts &Kernel, const void *Arguments) {
  if (Kernel.UnknownWrites) {
    std::atomic_ref(Started.load()->HeapIsShared) = true;
    return noteUnseenWrites();
  }
  for (const PointerFacts &Pointer : Kernel.Pointers) {
    if (!Pointer.Written)
      continue;
    const uint64_t Address = pointerAt(Arguments, Pointer.Offset);
    // One that lies outside its allocation may be meant for any.
    if (State &Process = *Started;
        Address && Process.find(Address) == &Process.Nowhere)
      return noteUnseenWrites();
    noteUnseenWrites(reinterpret_cast<const void *>(Address));
  }
}

} // namespace hipshot::checker
