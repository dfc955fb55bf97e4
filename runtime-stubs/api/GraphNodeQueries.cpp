// Gives a node's parameters back to the program.
#include "api/GraphHandles.h"
#include "code/Kernel.h"
#include "graph/GraphMemory.h"

using namespace hipshot;

static dim3 toDim3(const Dim3 &Size) { return {Size.X, Size.Y, Size.Z}; }

hipError_t hipGraphKernelNodeGetParams(hipGraphNode_t Handle,
                                       hipKernelNodeParams *Result) {
  // As NVIDIA's runtime answers for a library's kernels.
  if (GraphNode *Node = nullptr;
      GraphNode::find(Handle, Node).ok() &&
      std::holds_alternative<LibraryCall>(Node->Work))
    return finish(toError(hipErrorInvalidDeviceFunction));
  return withWork<KernelCall>(Handle, [&](GraphNode &Node, KernelCall &Call) {
    Dispatch Loaded;
    HIPSHOT_TRY(Call.prepare(Loaded));
    const std::vector<ArgumentSlot> &Slots =
        Loaded.Callee->kernel().facts().Arguments;
    if (Slots.empty() && !Call.Arguments.empty())
      return Status(Error::NotSupported);

    // An earlier query's array stays valid.
    if (!Node.Description.has_value())
      Node.Description = std::vector<void *>(Slots.size());
    auto &Pointers = *std::any_cast<std::vector<void *>>(&Node.Description);
    for (size_t Index = 0; Index < Slots.size(); ++Index)
      Pointers[Index] = Call.Arguments.data() + Slots[Index].Offset;
    return store(Result,
                 hipKernelNodeParams{toDim3(Call.Shape.Block), nullptr,
                                     const_cast<void *>(Call.Handle),
                                     toDim3(Call.Shape.Grid), Pointers.data(),
                                     unsigned(Call.Shape.SharedBytes)});
  });
}

hipError_t hipGraphMemcpyNodeGetParams(hipGraphNode_t Handle,
                                       hipMemcpy3DParms *Result) {
  return withWork<Copy>(Handle, [&](GraphNode &Node, const Copy &Work) {
    if (const auto *Given = std::any_cast<hipMemcpy3DParms>(&Node.Description))
      return store(Result, *Given);
    auto Volume = [&](const void *Base, size_t Pitch, size_t SlicePitch) {
      return hipPitchedPtr{
          const_cast<void *>(Base), std::max(Pitch, Work.Width), Work.Width,
          Pitch && SlicePitch ? SlicePitch / Pitch : Work.Height};
    };
    hipMemcpy3DParms Box{};
    Box.srcPtr = Volume(Work.From, Work.FromPitch, Work.FromSlicePitch);
    Box.dstPtr = Volume(Work.To, Work.ToPitch, Work.ToSlicePitch);
    Box.extent = {Work.Width, Work.Height, Work.Depth};
    Box.kind = hipMemcpyDefault;
    return store(Result, Box);
  });
}

hipError_t hipGraphMemsetNodeGetParams(hipGraphNode_t Handle,
                                       hipMemsetParams *Result) {
  return withWork<Fill>(Handle, [&](GraphNode &, const Fill &Work) {
    return store(Result, hipMemsetParams{Work.To, Work.ElementSize, Work.Height,
                                         Work.Pitch, Work.Value,
                                         Work.Width / Work.ElementSize});
  });
}

hipError_t hipGraphHostNodeGetParams(hipGraphNode_t Handle,
                                     hipHostNodeParams *Result) {
  return withWork<HostCall>(Handle, [&](GraphNode &, const HostCall &Work) {
    return store(Result, hipHostNodeParams{Work.Function, Work.Data});
  });
}

static hipStreamBatchMemOpParams toParameters(const ValueOperation &Work) {
  hipStreamBatchMemOpParams Result{};
  const bool Writes = Work.Does == ValueOperation::Write;
  const auto Narrow =
      Writes ? hipStreamMemOpWriteValue32 : hipStreamMemOpWaitValue32;
  const auto Wide =
      Writes ? hipStreamMemOpWriteValue64 : hipStreamMemOpWaitValue64;
  Result.waitValue = {Work.Size == 4 ? Narrow : Wide,
                      Work.Address,
                      {},
                      Writes ? 0 : unsigned(Work.Does),
                      nullptr};
  Result.waitValue.value64 = Work.Value;
  return Result;
}

hipError_t hipGraphBatchMemOpNodeGetParams(hipGraphNode_t Handle,
                                           hipBatchMemOpNodeParams *Result) {
  return withWork<ValueBatch>(
      Handle, [&](GraphNode &Node, const ValueBatch &Work) {
        using List = std::vector<hipStreamBatchMemOpParams>;
        if (!Node.Description.has_value())
          std::ranges::transform(
              Work, std::back_inserter(Node.Description.emplace<List>()),
              toParameters);
        Device *On = nullptr;
        HIPSHOT_TRY(currentDevice(On));
        return store(Result,
                     hipBatchMemOpNodeParams{
                         contextOf(On), unsigned(Work.size()),
                         std::any_cast<List>(&Node.Description)->data(), 0});
      });
}

hipError_t hipGraphEventRecordNodeGetEvent(hipGraphNode_t Handle,
                                           hipEvent_t *Result) {
  return withWork<EventRecord>(Handle, [&](GraphNode &, EventRecord Work) {
    return store(Result, Work.Handle);
  });
}

hipError_t hipGraphEventWaitNodeGetEvent(hipGraphNode_t Handle,
                                         hipEvent_t *Result) {
  return withWork<EventWait>(Handle, [&](GraphNode &, EventWait Work) {
    return store(Result, Work.Handle);
  });
}

hipError_t hipGraphMemAllocNodeGetParams(hipGraphNode_t Handle,
                                         hipMemAllocNodeParams *Result) {
  return withWork<Allocate>(Handle, [&](GraphNode &Node, const Allocate &Work) {
    if (auto *Kept = std::any_cast<hipMemAllocNodeParams>(&Node.Description))
      return store(Result, *Kept);
    const Allocation &Block = Work.Memory->block();
    hipMemAllocNodeParams Given{};
    Given.poolProps.allocType = hipMemAllocationTypePinned;
    Given.poolProps.location = {hipMemLocationTypeDevice, Block.Owner->index()};
    Given.bytesize = Block.Size;
    Given.dptr = Block.Base;
    return store(Result, Given);
  });
}

hipError_t hipGraphMemFreeNodeGetParams(hipGraphNode_t Handle, void *Result) {
  return withWork<Free>(Handle, [&](GraphNode &, const Free &Work) {
    return store(static_cast<void **>(Result), Work.Memory->block().Base);
  });
}

hipError_t hipGraphChildGraphNodeGetGraph(hipGraphNode_t Handle,
                                          hipGraph_t *Result) {
  return withWork<ChildGraph>(Handle, [&](GraphNode &Node, const ChildGraph &) {
    return store(Result, Graph::openChild(Node).handle());
  });
}
