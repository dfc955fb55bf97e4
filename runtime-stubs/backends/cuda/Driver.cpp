#include "backends/cuda/Driver.h"

#include <dlfcn.h>

namespace hipshot::cuda {

// Kept in writable memory, where hasOtherClients() does not look for it.
[[gnu::used]] char LibraryName[] = "libcuda.so.1";

Status openDriver() {
  void *Library = dlopen(LibraryName, RTLD_NOW);
  if (!Library)
    return {Error::NoDevice, "cannot load " + std::string(LibraryName) +
                                 "; install NVIDIA's driver to use its GPUs"};
  const char *Missing = nullptr;
  auto Find = [&]<class T>(T &Function, const char *Name) {
    Function = reinterpret_cast<T>(dlsym(Library, Name));
    Missing = Function ? Missing : Name;
  };
#define CUDA_SYMBOL(Name, Suffix, ...) Find(Name, #Name Suffix);
#include "backends/cuda/Symbols.def"
  if (Missing)
    return {Error::NoDevice, "NVIDIA's driver lacks " + std::string(Missing) +
                                 "; update it to version 545 or later"};
  if (Result Code = cuInit(0))
    return {Error::NoDevice, "NVIDIA's driver did not start (error " +
                                 std::to_string(Code) +
                                 "); check that nvidia-smi lists a GPU"};
  return {};
}

Status describeFailure(Result Code) {
  auto Kind = static_cast<Error>(Code);
  if (Code >= CUDA_ERROR_HARDWARE_STACK_ERROR && Kind < Error::LaunchFailure)
    Kind = Error::LaunchFailure;
  if (Code == CUDA_ERROR_INVALID_SOURCE)
    Kind = Error::InvalidImage;

  const char *Remedy = "check the call's arguments, and nvidia-smi";
  switch (Kind) {
  case Error::OutOfMemory:
    Remedy = "free device memory, or use less stack in kernels";
    break;
  case Error::Deinitialized:
  case Error::NotFound:
  case Error::NotReady:
  case Error::UnsupportedLimit:
  case Error::PeerAccessUnsupported:
  case Error::PeerAccessAlreadyEnabled:
  case Error::PeerAccessNotEnabled:
  case Error::HostMemoryAlreadyRegistered:
    return Kind;
  case Error::IllegalAddress:
  case Error::Assert:
  case Error::LaunchFailure:
    Remedy = "a kernel failed, and HIP_LAUNCH_BLOCKING=1 shows which";
    break;
  case Error::InvalidImage:
  case Error::NoBinaryForDevice:
    Remedy = "update the driver, or rebuild with the ptxas that matches it";
    break;
  default:
    break;
  }
  const char *Text = nullptr;
  cuGetErrorString(Code, &Text);
  return {Kind, "NVIDIA's driver reports: " +
                    std::string(Text ? Text : "unknown error") + "; " + Remedy};
}

/// The driver takes half a millisecond over its first graph. That goes unseen
/// beside making the context, but not in the middle of a burst of launches.
static void prepareGraphs() {
  GraphHandle Graph = nullptr;
  NodeHandle Node = nullptr;
  ExecutableHandle Executable = nullptr;
  if (cuGraphCreate(&Graph, 0) != 0)
    return;
  if (cuGraphAddEmptyNode(&Node, Graph, nullptr, 0) == 0 &&
      cuGraphInstantiateWithFlags(&Executable, Graph, 0) == 0)
    cuGraphExecDestroy(Executable);
  cuGraphDestroy(Graph);
}

Context::Visit::Visit(const Context &Owner, ContextHandle Visited) {
  cuCtxGetCurrent(&Own);
  if (Own == Visited) [[likely]]
    return;
  cuCtxSetCurrent(Visited);
  // A thread that has chosen no device is on the first, as in NVIDIA's runtime.
  Returns = Own || Owner.User.Info.Index != 0;
}

Context::Visit::~Visit() {
  if (Returns)
    cuCtxSetCurrent(Own);
}

Status Context::select() {
  HIPSHOT_TRY(start());
  return check(cuCtxSetCurrent(Handle));
}

Status Context::create() {
  std::lock_guard Lock(Mutex);
  if (Handle)
    return {};
  ContextHandle Retained = nullptr;
  HIPSHOT_TRY(check(cuDevicePrimaryCtxRetain(&Retained, Device)));
  Visit Scope(*this, Retained);
  prepareGraphs();
  // The first search is the long one.
  hasOtherClients();
  Handle = Retained;
  return {};
}

Status Context::reset() {
  Polling.reset();
  std::lock_guard Lock(Mutex);
  if (!Handle.exchange(nullptr))
    return {};
  HIPSHOT_TRY(check(cuDevicePrimaryCtxRelease(Device)));
  return check(cuDevicePrimaryCtxReset(Device));
}

} // namespace hipshot::cuda
