// Devices, contexts and limits of the test double.
#include "Fake.h"

#include <cstdio>
#include <cstring>
#include <utility>

namespace hipshot::cuda {

static constexpr int DeviceCount = 2;
static ContextHandle Primaries[DeviceCount];
/// Each thread's stack of contexts, which outlasts the thread's destructors.
static thread_local ContextHandle Contexts[16];
static thread_local size_t Depth = 0;

ContextHandle fake::currentOrNull() {
  return Depth == 0 ? nullptr : Contexts[Depth - 1];
}

OpaqueContext &fake::current() {
  ContextHandle Context = currentOrNull();
  require(Context && !Context->Destroyed, InvalidContext,
          "the thread has no context");
  require(Context->Fault == 0, Context->Fault, "a kernel has failed");
  return *Context;
}

void fake::cuInit(unsigned Flags) {
  require(Flags == 0, InvalidValue, "it takes no flags");
}
void fake::cuDriverGetVersion(int *Version) { *Version = 13000; }
void fake::cuGetErrorString(Result, const char **Text) {
  *Text = "the test double refused";
}

void fake::cuDeviceGetCount(int *Count) { *Count = DeviceCount; }
void fake::cuDeviceGet(int *Device, int Index) {
  require(Index >= 0 && Index < DeviceCount, InvalidDevice, "no such device");
  *Device = Index;
}
void fake::cuDeviceGetName(char *Name, int Size, int Device) {
  std::snprintf(Name, Size, "Test double %d", Device);
}
void fake::cuDeviceGetUuid(void *Uuid, int Device) {
  std::memset(Uuid, 'a' + Device, 16);
}
void fake::cuDeviceTotalMem(size_t *Bytes, int) { *Bytes = Capacity; }
void fake::cuDeviceCanAccessPeer(int *Can, int Device, int Peer) {
  *Can = Device != Peer;
}

void fake::cuDeviceGetAttribute(int *Value, int Which, int Device) {
  *Value = std::map<int, int>{
      {CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 1024},
      {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X, 1024},
      {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y, 1024},
      {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z, 64},
      {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X, INT32_MAX},
      {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y, 65535},
      {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z, 65535},
      {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK, DefaultSharedBytes},
      {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, MostSharedBytes},
      {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR,
       MultiprocessorSharedBytes},
      {CU_DEVICE_ATTRIBUTE_WARP_SIZE, 32},
      {CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT, 256},
      {CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 132},
      {CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR, 2048},
      {CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR, 32},
      {CU_DEVICE_ATTRIBUTE_CONCURRENT_KERNELS, 1},
      {CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH, 1},
      {CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED, 1},
      {CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS, 1},
      {CU_DEVICE_ATTRIBUTE_IPC_EVENT_SUPPORTED, 1},
      {CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS, 1},
      {CU_DEVICE_ATTRIBUTE_PCI_BUS_ID, Device},
      {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 9},
  }[Which];
}

void fake::cuDevicePrimaryCtxRetain(ContextHandle *Context, int Device) {
  if (!Primaries[Device])
    Primaries[Device] = new OpaqueContext;
  *Context = Primaries[Device];
  (*Context)->Device = Device;
  (*Context)->Destroyed = false;
  record("retain the context of device %d", Device);
}

void fake::cuDevicePrimaryCtxRelease(int Device) {
  require(Primaries[Device], InvalidContext, "it was not retained");
  record("release the context of device %d", Device);
}

/// The handle stays the same, but must be retained again.
void fake::cuDevicePrimaryCtxReset(int Device) {
  record("reset the context of device %d", Device);
  if (ContextHandle Context = Primaries[Device]) {
    destroyObjectsOf(Context);
    Context->Destroyed = true;
    Context->Fault = 0;
    Context->Limits = OpaqueContext::DefaultLimits;
    Context->Peers.clear();
  }
}

void fake::cuCtxCreate(ContextHandle *Context, unsigned, int Device) {
  *Context = new OpaqueContext;
  (*Context)->Device = Device;
  cuCtxPushCurrent(*Context);
}

void fake::cuCtxDestroy(ContextHandle Context) {
  destroyObjectsOf(Context);
  Context->Destroyed = true;
  Depth -= currentOrNull() == Context;
}

void fake::cuCtxGetCurrent(ContextHandle *Context) {
  *Context = currentOrNull();
}

void fake::cuCtxPushCurrent(ContextHandle Context) {
  require(Context, InvalidValue, "the context is null");
  require(Depth != std::size(Contexts), OutOfMemory, "too many were pushed");
  Contexts[Depth++] = Context;
}

void fake::cuCtxPopCurrent(ContextHandle *Context) {
  require(Depth != 0, InvalidContext, "the thread has no context");
  if (Context)
    *Context = currentOrNull();
  --Depth;
}

/// Replaces the top of the stack, or with null pops it.
void fake::cuCtxSetCurrent(ContextHandle Context) {
  Depth -= Depth != 0;
  if (Context)
    cuCtxPushCurrent(Context);
}

void fake::cuCtxSynchronize() {
  current();
  record("synchronize device");
}

void fake::cuCtxGetLimit(size_t *Value, int Which) {
  require(Which <= MallocHeapSize, UnsupportedLimit, "no such limit");
  *Value = current().Limits[Which];
}

void fake::cuCtxSetLimit(int Which, size_t Value) {
  require(Which <= MallocHeapSize, UnsupportedLimit, "no such limit");
  current().Limits[Which] = Value;
  record("set limit %d to %zu", Which, Value);
}

void fake::cuCtxEnablePeerAccess(ContextHandle Peer, unsigned) {
  require(current().Peers.insert(Peer).second, PeerAlreadyEnabled,
          "it is enabled");
  record("enable peer %d", Peer->Device);
}

void fake::cuCtxDisablePeerAccess(ContextHandle Peer) {
  require(current().Peers.erase(Peer), PeerNotEnabled, "it is not enabled");
  record("disable peer %d", Peer->Device);
}

} // namespace hipshot::cuda
