#include "memory/Checked.h"

#include "check/Regions.h"
#include "memory/Allocations.h"

namespace hipshot {

/// Queued work may still use the other kinds, until the backend frees them.
static bool endsWithItsRecord(MemoryKind Kind) {
  return Kind == MemoryKind::Registered || Kind == MemoryKind::Variable ||
         Kind == MemoryKind::Mapped || Kind == MemoryKind::Imported;
}

static void tellChecks(const Allocation &Block, AllocationNews News) {
  if (!checker::isOn())
    return;
  if (News == AllocationNews::Removed) {
    if (endsWithItsRecord(Block.Kind))
      checker::removeRegion(Block.Base);
    return;
  }
  const bool IsFresh =
      News == AllocationNews::Added && Block.Kind != MemoryKind::Variable;
  checker::addRegion(
      Block.Base, Block.Size,
      {.Kind = Block.Kind,
       .Allocated = IsFresh ? checker::captureStack() : checker::CallStack()},
      IsFresh);
}

void showAllocationsToChecks() { watchAllocations(tellChecks); }

} // namespace hipshot
