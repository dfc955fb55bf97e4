// The attributes of kernel nodes, user objects, and the count of graphs'
// memory.
#include "api/GraphHandles.h"
#include "graph/GraphMemory.h"
#include "streams/LateRelease.h"

#include <climits>

using namespace hipshot;

namespace {

struct NodeHints {
  hipAccessPolicyWindow Window;
  int Priority;
  /// As it was given, since any value but 0 means yes.
  int Cooperative;
};

} // namespace

static NodeHints &hintsOf(GraphNode &Node) {
  auto *Held = std::any_cast<NodeHints>(&Node.Hints);
  return Held ? *Held : Node.Hints.emplace<NodeHints>();
}

static Status setCooperative(KernelCall &Call, bool Cooperative) {
  KernelCall Changed = Call;
  Changed.Attributes.Cooperative = Cooperative;
  Dispatch Trial;
  HIPSHOT_TRY(Changed.prepare(Trial));
  Call.Attributes = Changed.Attributes;
  return {};
}

/// No device has a window, so only an empty one is valid.
static bool isValidWindow(const hipAccessPolicyWindow &Given) {
  return Given.num_bytes == 0 && Given.hitRatio >= 0 && Given.hitRatio <= 1 &&
         unsigned(Given.hitProp) <= hipAccessPropertyPersisting &&
         unsigned(Given.missProp) < hipAccessPropertyPersisting;
}

hipError_t
hipGraphKernelNodeSetAttribute(hipGraphNode_t Handle,
                               hipLaunchAttributeID Which,
                               const hipLaunchAttributeValue *Value) {
  return withWork<KernelCall>(
      Handle, [&](GraphNode &Node, KernelCall &Call) -> Status {
        HIPSHOT_TRY(require(Value));
        switch (Which) {
        case hipLaunchAttributeAccessPolicyWindow:
          HIPSHOT_TRY(require(isValidWindow(Value->accessPolicyWindow)));
          return store(&hintsOf(Node).Window, Value->accessPolicyWindow);
        case hipLaunchAttributeCooperative:
          HIPSHOT_TRY(setCooperative(Call, Value->cooperative != 0));
          return store(&hintsOf(Node).Cooperative, Value->cooperative);
        case hipLaunchAttributePriority:
          return store(&hintsOf(Node).Priority, Value->priority);
        }
        return Error::InvalidValue;
      });
}

hipError_t hipGraphKernelNodeGetAttribute(hipGraphNode_t Handle,
                                          hipLaunchAttributeID Which,
                                          hipLaunchAttributeValue *Value) {
  return withWork<KernelCall>(
      Handle, [&](GraphNode &Node, KernelCall &Call) -> Status {
        HIPSHOT_TRY(require(Value));
        switch (Which) {
        case hipLaunchAttributeAccessPolicyWindow:
          return store(&Value->accessPolicyWindow, hintsOf(Node).Window);
        case hipLaunchAttributeCooperative:
          // A captured launch was given no value.
          return store(&Value->cooperative, hintsOf(Node).Cooperative
                                                ? hintsOf(Node).Cooperative
                                                : Call.Attributes.Cooperative);
        case hipLaunchAttributePriority:
          return store(&Value->priority, hintsOf(Node).Priority);
        }
        return Error::InvalidValue;
      });
}

hipError_t hipGraphKernelNodeCopyAttributes(hipGraphNode_t From,
                                            hipGraphNode_t To) {
  for (auto Which : {hipLaunchAttributeCooperative, hipLaunchAttributePriority,
                     hipLaunchAttributeAccessPolicyWindow}) {
    hipLaunchAttributeValue Value{};
    if (hipError_t Code = hipGraphKernelNodeGetAttribute(From, Which, &Value))
      return Code;
    if (hipError_t Code = hipGraphKernelNodeSetAttribute(To, Which, &Value))
      return Code;
  }
  return hipSuccess;
}

static Status checkReferences(const void *Handle, unsigned Count) {
  return require(Handle && Count != 0 && Count <= INT_MAX);
}

/// As on AMD's runtime, an object that has been destroyed is ignored.
template <class Function>
static Status withUserObject(hipUserObject_t Handle, unsigned Count,
                             Function Body) {
  HIPSHOT_TRY(checkReferences(Handle, Count));
  if (const std::shared_ptr<UserObject> Found = UserObject::find(Handle))
    Body(Found);
  return {};
}

hipError_t hipUserObjectCreate(hipUserObject_t *Result, void *Data,
                               hipHostFn_t Destroy, unsigned Count,
                               unsigned Flags) {
  if (!checkReferences(Result, Count).ok() || !Destroy ||
      Flags != hipUserObjectNoDestructorSync)
    return finish(Error::InvalidValue);
  return finish(store(Result, UserObject::create({Destroy, Data}, Count)));
}

hipError_t hipUserObjectRetain(hipUserObject_t Handle, unsigned Count) {
  return finish(withUserObject(Handle, Count,
                               [&](auto &Object) { Object->retain(Count); }));
}

hipError_t hipUserObjectRelease(hipUserObject_t Handle, unsigned Count) {
  return finish(withUserObject(Handle, Count,
                               [&](auto &Object) { Object->release(Count); }));
}

hipError_t hipGraphRetainUserObject(hipGraph_t GraphHandle,
                                    hipUserObject_t Handle, unsigned Count,
                                    unsigned Flags) {
  return with<Graph>(GraphHandle, [&](Graph &Owner) {
    HIPSHOT_TRY(require(Flags <= hipGraphUserObjectMove));
    return withUserObject(Handle, Count, [&](auto &Object) {
      Owner.UserObjects[Object] += Count;
      if (Flags == hipGraphUserObjectMove)
        Object->release(Count);
    });
  });
}

hipError_t hipGraphReleaseUserObject(hipGraph_t GraphHandle,
                                     hipUserObject_t Handle, unsigned Count) {
  return with<Graph>(GraphHandle, [&](Graph &Owner) {
    return withUserObject(Handle, Count, [&](auto &Object) {
      uint64_t &Held = Owner.UserObjects[Object];
      Held -= std::min<uint64_t>(Held, Count);
      if (Held == 0)
        Owner.UserObjects.erase(Object);
    });
  });
}

/// Calls Visitor with the counter, and whether it is a high-water mark.
template <class Function>
static hipError_t withCounter(int Index, hipGraphMemAttributeType Which,
                              Function Visitor) {
  return withDevice(Index, [&](Device &On) {
    HIPSHOT_TRY(require(unsigned(Which) <= hipGraphMemAttrReservedMemHigh));
    GraphMemoryUse &Use = On.resource<GraphMemoryUse>();
    auto &[Current, High] =
        Which <= hipGraphMemAttrUsedMemHigh ? Use.Used : Use.Reserved;
    const bool IsMark = Which == hipGraphMemAttrUsedMemHigh ||
                        Which == hipGraphMemAttrReservedMemHigh;
    return Visitor(IsMark ? High : Current, IsMark);
  });
}

hipError_t hipDeviceGetGraphMemAttribute(int Index,
                                         hipGraphMemAttributeType Which,
                                         void *Value) {
  return withCounter(Index, Which, [&](std::atomic<uint64_t> &Counter, bool) {
    return store(static_cast<uint64_t *>(Value), Counter.load());
  });
}

hipError_t hipDeviceSetGraphMemAttribute(int Index,
                                         hipGraphMemAttributeType Which,
                                         void *Value) {
  return withCounter(
      Index, Which, [&](std::atomic<uint64_t> &Counter, bool IsMark) -> Status {
        // A high-water mark can only be cleared.
        HIPSHOT_TRY(
            require(IsMark && Value && *static_cast<uint64_t *>(Value) == 0));
        Counter = 0;
        return {};
      });
}

hipError_t hipDeviceGraphMemTrim(int Index) {
  return withDevice(Index, releaseKept);
}
