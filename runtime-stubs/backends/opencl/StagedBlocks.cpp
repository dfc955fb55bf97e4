#include "backends/opencl/StagedBlocks.h"

#include <cstring>

namespace hipshot::opencl {

StagedBlocks::~StagedBlocks() {
  for (const Slot &Each : Slots)
    Storage.release(Each.Address);
}

cl_int StagedBlocks::stage(cl_command_queue Queue, std::span<const char> Block,
                           void *&Address) {
  // A slot that is still in use goes to the back too, so that one stalled
  // stream does not keep the others' slots from being reused.
  if (!Slots.empty()) {
    Slots.push_back(std::move(Slots.front()));
    Slots.pop_front();
  }
  if (Slots.empty() || executionStatus(Slots.back().User) > CL_COMPLETE) {
    void *Fresh = Storage.allocateOwn(Access.kernelKind(), Block.size());
    if (!Fresh)
      return CL_MEM_OBJECT_ALLOCATION_FAILURE;
    Slots.push_back({Fresh, {}, {}});
  }
  Slot &Free = Slots.back();
  Address = Free.Address;
  if (Access.isDirect()) {
    std::memcpy(Address, Block.data(), Block.size());
    return CL_SUCCESS;
  }
  Free.Source.assign(Block.begin(), Block.end());
  cl_event Copied = nullptr;
  const cl_int Code = Storage.enqueue(
      Queue, Copy{Address, Free.Source.data(), Block.size()}, &Copied);
  Free.User = EventRef(Copied);
  return Code;
}

} // namespace hipshot::opencl
