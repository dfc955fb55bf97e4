// What nodes do. Each form of parameters has one function that checks them, and
// goes to three places: a new node, an existing one, or an executable's.
#include "api/Describe.h"
#include "api/GraphHandles.h"
#include "code/Kernel.h"
#include "graph/Executable.h"
#include "graph/GraphMemory.h"
#include "streams/Event.h"

using namespace hipshot;

namespace {

/// Parameters as a node holds them, or why they are invalid.
struct Checked {
  Status Outcome;
  Operation Work = std::monostate();
  std::any Description = {};
};

} // namespace

/// Runs Describe(Device &, Work &) for the current device.
template <class Work, class Function>
static Checked checked(Function Describe) {
  Device *On = nullptr;
  Work Result;
  Status Outcome = currentDevice(On);
  if (Outcome.ok())
    Outcome = Describe(*On, Result);
  return {Outcome, std::move(Result)};
}

static Checked kernel(const hipKernelNodeParams *Given) {
  return checked<KernelCall>([&](Device &On, KernelCall &Result) {
    HIPSHOT_TRY(require(Given));
    ArgumentBlock Storage;
    Launch Work;
    HIPSHOT_TRY(describeLaunch(
        On, Given->func,
        toShape(Given->gridDim, Given->blockDim, Given->sharedMemBytes),
        Given->kernelParams, Given->extra, Storage, Work));
    Result = KernelCall::from(On, Work);
    Dispatch Trial;
    return Result.prepare(Trial);
  });
}

static Checked copyBox(const hipMemcpy3DParms *Given) {
  Checked Result = checked<Copy>(
      [&](Device &On, Copy &Work) { return describeCopy(On, Given, Work); });
  if (Given)
    Result.Description = *Given;
  return Result;
}

static Checked copyBytes(void *To, const void *From, size_t Bytes,
                         hipMemcpyKind Kind) {
  Checked Result = checked<Copy>([&](Device &On, Copy &Work) {
    Work = {To, From, Bytes};
    return checkCopy(On, Work, Kind);
  });
  Result.Description = Kind;
  return Result;
}

/// Other is the side of a copy that is no variable.
static Status checkOtherSide(Device &On, const void *Other, size_t Bytes,
                             hipMemcpyKind Kind) {
  HIPSHOT_TRY(requireAsAmd(Bytes != 0));
  const bool Within = Kind == hipMemcpyDeviceToDevice;
  return requireAsAmd(!Within || findAllocation(Other) ||
                      mayHoldForeignMemory(On));
}

static Checked toSymbol(const void *Symbol, const void *From, size_t Bytes,
                        size_t Offset, hipMemcpyKind Kind) {
  return checked<Copy>([&](Device &On, Copy &Work) {
    HIPSHOT_TRY(
        describeCopyToSymbol(On, Symbol, From, Bytes, Offset, Kind, Work));
    return checkOtherSide(On, From, Bytes, Kind);
  });
}

static Checked fromSymbol(void *To, const void *Symbol, size_t Bytes,
                          size_t Offset, hipMemcpyKind Kind) {
  return checked<Copy>([&](Device &On, Copy &Work) {
    HIPSHOT_TRY(
        describeCopyFromSymbol(On, To, Symbol, Bytes, Offset, Kind, Work));
    return checkOtherSide(On, To, Bytes, Kind);
  });
}

static Checked fill(const hipMemsetParams *Given) {
  return checked<Fill>([&](Device &On, Fill &Work) {
    HIPSHOT_TRY(require(Given && Given->width && Given->height));
    const unsigned Size = Given->elementSize;
    HIPSHOT_TRY(require(Size == 1 || Size == 2 || Size == 4));
    HIPSHOT_TRY(require(Given->width <= SIZE_MAX / Size));
    Work = {Given->dst,          Given->value,  Size,
            Given->width * Size, Given->height, Given->pitch};
    return checkFill(On, Work);
  });
}

static Checked host(const hipHostNodeParams *Given) {
  if (!Given || !Given->fn)
    return {Error::InvalidValue};
  return {{}, HostCall{Given->fn, Given->userData}};
}

static Checked values(const hipBatchMemOpNodeParams *Given) {
  return checked<ValueBatch>([&](Device &On, ValueBatch &Work) {
    HIPSHOT_TRY(require(Given));
    return describeValues(On, Given->paramArray, Given->count, Given->flags,
                          Work);
  });
}

template <class Work> static Checked event(hipEvent_t Handle) {
  Event *Found = nullptr;
  return {require(findEvent(Handle, Found).ok()), Work{Handle}};
}

static Checked allocation(hipMemAllocNodeParams *Given) {
  Checked Result = checked<Allocate>([&](Device &, Allocate &Work) -> Status {
    HIPSHOT_TRY(require(Given && Given->poolProps.location.type ==
                                     hipMemLocationTypeDevice));
    Device *Owner = nullptr;
    const Status Found = findDevice(Given->poolProps.location.id, Owner);
    const bool Pinned =
        Given->poolProps.allocType == hipMemAllocationTypePinned;
    HIPSHOT_TRY(requireAsAmd(Pinned && Found.ok()));
    HIPSHOT_TRY(require(Given->accessDescs || Given->accessDescCount == 0));
    for (const auto &[Where, Access] :
         std::span(Given->accessDescs, Given->accessDescCount)) {
      HIPSHOT_TRY(require(Where.type == hipMemLocationTypeDevice));
      if (Where.id != Given->poolProps.location.id ||
          Access != hipMemAccessFlagsProtReadWrite)
        return Error::NotSupported;
    }
    HIPSHOT_TRY(Found);
    HIPSHOT_TRY(GraphMemory::create(*Owner, Given->bytesize, Work.Memory));
    return store(&Given->dptr, Work.Memory->block().Base);
  });
  if (Given)
    Result.Description = *Given;
  return Result;
}

static Checked child(hipGraph_t Handle) {
  Graph *Found = nullptr;
  if (!Graph::find(Handle, Found).ok())
    return {Error::InvalidValue};
  return {{}, Found->cloneAsChild()};
}

static Checked freeing(void *Base) {
  const Free Work{GraphMemory::find(Base)};
  return {require(bool(Work.Memory)), Work};
}

/// Only a new node may allocate or free.
static Checked anyType(hipGraphNodeParams *Given, bool IsNew) {
  switch (Given ? Given->type : hipGraphNodeTypeCount) {
  case hipGraphNodeTypeKernel:
    return kernel(&Given->kernel);
  case hipGraphNodeTypeMemcpy:
    return copyBox(&Given->memcpy.copyParams);
  case hipGraphNodeTypeMemset:
    return fill(&Given->memset);
  case hipGraphNodeTypeHost:
    return host(&Given->host);
  case hipGraphNodeTypeGraph:
    return child(Given->graph.graph);
  case hipGraphNodeTypeEmpty:
    return {};
  case hipGraphNodeTypeWaitEvent:
    return event<EventWait>(Given->eventWait.event);
  case hipGraphNodeTypeEventRecord:
    return event<EventRecord>(Given->eventRecord.event);
  case hipGraphNodeTypeMemAlloc:
    return IsNew ? allocation(&Given->alloc) : Checked{Error::NotSupported};
  case hipGraphNodeTypeMemFree:
    return IsNew ? freeing(Given->free.dptr) : Checked{Error::NotSupported};
  case hipGraphNodeTypeExtSemaphoreSignal:
  case hipGraphNodeTypeExtSemaphoreWait:
    return {Error::NotSupported};
  default:
    return {Error::InvalidValue};
  }
}

/// Also refuses a copy or fill that leaves its allocation.
static Status accept(const Checked &Given) {
  HIPSHOT_TRY(Given.Outcome);
  Command Trial;
  return std::holds_alternative<KernelCall>(Given.Work)
             ? Status()
             : toCommand(Given.Work, Trial);
}

static hipError_t addNode(hipGraphNode_t *Result, hipGraph_t Handle,
                          const hipGraphNode_t *After, size_t Count,
                          Checked Given) {
  return with<Graph>(Handle, [&](Graph &Owner) {
    NodeList Predecessors;
    HIPSHOT_TRY(findDistinctNodes(After, Count, Predecessors));
    HIPSHOT_TRY(require(Result && Owner.owns(Predecessors)));
    HIPSHOT_TRY(accept(Given));
    GraphNode &Added = Owner.add(std::move(Given.Work), Predecessors);
    Added.Description = std::move(Given.Description);
    return store(Result, Added.handle());
  });
}

/// The direction that the program named, if a node is a copy that keeps it.
static std::optional<hipMemcpyKind> directionOf(const std::any &Description) {
  if (const auto *Box = std::any_cast<hipMemcpy3DParms>(&Description))
    return Box->kind;
  const auto *Kind = std::any_cast<hipMemcpyKind>(&Description);
  return Kind ? std::optional(*Kind) : std::nullopt;
}

/// Whether a copy of one row has bytes, and its sides share none.
static bool movesBytesApart(const Copy &Work) {
  const auto To = reinterpret_cast<uintptr_t>(Work.To),
             From = reinterpret_cast<uintptr_t>(Work.From);
  return Work.Width != 0 &&
         std::max(To, From) - std::min(To, From) >= Work.Width;
}

/// Whether AMD's runtime lets an executable's node change so.
static bool keepsForm(const GraphNode &Node, const Checked &Given) {
  if (const auto *Old = std::get_if<Fill>(&Node.Work)) {
    const auto &New = std::get<Fill>(Given.Work);
    return Old->Height <= 1 ||
           (Old->Width == New.Width && Old->Height == New.Height);
  }
  const auto Old = directionOf(Node.Description),
             New = directionOf(Given.Description);
  return !Old || !New || Old == New;
}

/// New parameters change neither a node's type, nor its kernel's device and
/// attributes.
static Status adapt(Checked &Given, const GraphNode &Node) {
  HIPSHOT_TRY(accept(Given));
  HIPSHOT_TRY(require(Given.Work.index() == Node.Work.index()));
  if (std::any_cast<hipMemcpyKind>(&Given.Description))
    HIPSHOT_TRY(requireAsAmd(movesBytesApart(std::get<Copy>(Given.Work))));
  auto *Call = std::get_if<KernelCall>(&Given.Work);
  if (!Call)
    return {};
  Call->On = std::get<KernelCall>(Node.Work).On;
  Call->Attributes = std::get<KernelCall>(Node.Work).Attributes;
  Dispatch Trial;
  return Call->Attributes.Cooperative ? Call->prepare(Trial) : Status();
}

static hipError_t setNode(hipGraphNode_t Handle, Checked Given) {
  return with<GraphNode>(Handle, [&](GraphNode &Node) {
    HIPSHOT_TRY(adapt(Given, Node));
    Node.setWork(std::move(Given.Work));
    Node.Description = std::move(Given.Description);
    return Status();
  });
}

static hipError_t setInExec(hipGraphExec_t Exec, hipGraphNode_t Handle,
                            Checked Given) {
  return with<Executable>(Exec, [&](Executable &Target) {
    GraphNode *Node = nullptr;
    HIPSHOT_TRY(GraphNode::find(Handle, Node));
    HIPSHOT_TRY(adapt(Given, *Node));
    HIPSHOT_TRY(requireAsAmd(keepsForm(*Node, Given)));
    return Target.set(*Node, std::move(Given.Work));
  });
}

#define NEW_NODE                                                               \
  hipGraphNode_t *Node, hipGraph_t Owner, const hipGraphNode_t *After,         \
      size_t Count

#define NODE_API(Add, Set, SetInExec, Check, ...)                              \
  hipError_t Add(NEW_NODE, __VA_ARGS__) {                                      \
    return addNode(Node, Owner, After, Count, Check);                          \
  }                                                                            \
  hipError_t Set(hipGraphNode_t Node, __VA_ARGS__) {                           \
    return setNode(Node, Check);                                               \
  }                                                                            \
  hipError_t SetInExec(hipGraphExec_t Exec, hipGraphNode_t Node,               \
                       __VA_ARGS__) {                                          \
    return setInExec(Exec, Node, Check);                                       \
  }

NODE_API(hipGraphAddKernelNode, hipGraphKernelNodeSetParams,
         hipGraphExecKernelNodeSetParams, kernel(Given),
         const hipKernelNodeParams *Given)
NODE_API(hipGraphAddMemcpyNode, hipGraphMemcpyNodeSetParams,
         hipGraphExecMemcpyNodeSetParams, copyBox(Given),
         const hipMemcpy3DParms *Given)
NODE_API(hipGraphAddMemcpyNode1D, hipGraphMemcpyNodeSetParams1D,
         hipGraphExecMemcpyNodeSetParams1D, copyBytes(To, From, Bytes, Kind),
         void *To, const void *From, size_t Bytes, hipMemcpyKind Kind)
NODE_API(hipGraphAddMemcpyNodeToSymbol, hipGraphMemcpyNodeSetParamsToSymbol,
         hipGraphExecMemcpyNodeSetParamsToSymbol,
         toSymbol(Symbol, From, Bytes, Offset, Kind), const void *Symbol,
         const void *From, size_t Bytes, size_t Offset, hipMemcpyKind Kind)
NODE_API(hipGraphAddMemcpyNodeFromSymbol, hipGraphMemcpyNodeSetParamsFromSymbol,
         hipGraphExecMemcpyNodeSetParamsFromSymbol,
         fromSymbol(To, Symbol, Bytes, Offset, Kind), void *To,
         const void *Symbol, size_t Bytes, size_t Offset, hipMemcpyKind Kind)
NODE_API(hipGraphAddMemsetNode, hipGraphMemsetNodeSetParams,
         hipGraphExecMemsetNodeSetParams, fill(Given),
         const hipMemsetParams *Given)
NODE_API(hipGraphAddHostNode, hipGraphHostNodeSetParams,
         hipGraphExecHostNodeSetParams, host(Given),
         const hipHostNodeParams *Given)
NODE_API(hipGraphAddBatchMemOpNode, hipGraphBatchMemOpNodeSetParams,
         hipGraphExecBatchMemOpNodeSetParams, values(Given),
         const hipBatchMemOpNodeParams *Given)
NODE_API(hipGraphAddEventRecordNode, hipGraphEventRecordNodeSetEvent,
         hipGraphExecEventRecordNodeSetEvent, event<EventRecord>(Marker),
         hipEvent_t Marker)
NODE_API(hipGraphAddEventWaitNode, hipGraphEventWaitNodeSetEvent,
         hipGraphExecEventWaitNodeSetEvent, event<EventWait>(Marker),
         hipEvent_t Marker)

hipError_t hipGraphAddNode(NEW_NODE, hipGraphNodeParams *Given) {
  return addNode(Node, Owner, After, Count, anyType(Given, /*IsNew=*/true));
}

hipError_t hipGraphNodeSetParams(hipGraphNode_t Node,
                                 hipGraphNodeParams *Given) {
  // The program may hold the handle of the child that would be replaced.
  if (Given && Given->type == hipGraphNodeTypeGraph)
    return finish(Error::NotSupported);
  return setNode(Node, anyType(Given, /*IsNew=*/false));
}

hipError_t hipGraphExecNodeSetParams(hipGraphExec_t Exec, hipGraphNode_t Node,
                                     hipGraphNodeParams *Given) {
  return setInExec(Exec, Node, anyType(Given, /*IsNew=*/false));
}

hipError_t hipGraphAddEmptyNode(NEW_NODE) {
  return addNode(Node, Owner, After, Count, {});
}

hipError_t hipGraphAddMemAllocNode(NEW_NODE, hipMemAllocNodeParams *Given) {
  return addNode(Node, Owner, After, Count, allocation(Given));
}

hipError_t hipGraphAddMemFreeNode(NEW_NODE, void *Base) {
  return addNode(Node, Owner, After, Count, freeing(Base));
}

hipError_t hipGraphAddChildGraphNode(NEW_NODE, hipGraph_t Child) {
  return addNode(Node, Owner, After, Count, child(Child));
}

hipError_t hipGraphExecChildGraphNodeSetParams(hipGraphExec_t Exec,
                                               hipGraphNode_t Node,
                                               hipGraph_t Child) {
  return setInExec(Exec, Node, child(Child));
}
