#include "backends/hip/Library.h"

#include "support/Environment.h"
#include "support/ErrorText.h"

#include <dlfcn.h>
#include <vector>

namespace hipshot::amd {

constinit Library Amd;

static LibraryFunction<> TakeLastError{"hipGetLastError"};
/// Gives -1 for a stale stream, in HIP 6 and 7.
static struct {
  const char *Name = "hipGetStreamDeviceId";
  int (*Address)(hipStream_t) = nullptr;
} DeviceOfStream;

static void *findLibrary(std::string &Failure) {
  static constexpr const char *Names[] = {"libamdhip64.so.7",
                                          "libamdhip64.so.6"};
  // Streams and memory can only be shared with the copy that others use.
  for (const char *Name : Names)
    if (void *Handle = dlopen(Name, RTLD_LAZY | RTLD_NOLOAD))
      return Handle;

  std::vector<std::string> Prefixes = {"", "/opt/rocm/lib/"};
  if (std::string_view Root = environment("ROCM_PATH"); !Root.empty())
    Prefixes.insert(Prefixes.begin(), std::string(Root) + "/lib/");
  for (const std::string &Prefix : Prefixes) {
    for (const char *Name : Names) {
      std::string Path = Prefix + Name;
      if (void *Handle = dlopen(Path.c_str(), RTLD_LAZY))
        return Handle;
      // Keep the reason only for a file that exists and cannot be loaded.
      std::string Reason = dlerror();
      if (!Reason.starts_with(Path + ": cannot open"))
        Failure = Reason;
    }
  }
  return nullptr;
}

template <class Function> static Status resolve(void *Handle, Function &Entry) {
  Entry.Address =
      reinterpret_cast<decltype(Entry.Address)>(dlsym(Handle, Entry.Name));
  if (Entry.Address)
    return {};
  return {Error::NoDevice, std::string("libamdhip64 lacks ") + Entry.Name +
                               "; install ROCm 6 or 7"};
}

static Status loadLibrary() {
  std::string Failure = "libamdhip64 was not found";
  void *Handle = findLibrary(Failure);
  if (!Handle)
    return {
        Error::NoDevice,
        Failure +
            "; install ROCm 6 or 7, and set ROCM_PATH if it is not /opt/rocm"};
#define AMD_FUNCTION(Name, ...) HIPSHOT_TRY(resolve(Handle, Amd.Name));
#include "backends/hip/Symbols.def"

  HIPSHOT_TRY(resolve(Handle, DeviceOfStream));
  return resolve(Handle, TakeLastError);
}

Status openLibrary() {
  static const Status &Loaded = *new Status(loadLibrary());
  return Loaded;
}

std::string libraryPath() {
  Dl_info Location{};
  dladdr(reinterpret_cast<void *>(TakeLastError.Address), &Location);
  return Location.dli_fname;
}

bool isLiveStream(hipStream_t Stream) {
  return DeviceOfStream.Address(Stream) >= 0;
}

Status describeFailure(const char *Function, hipError_t Code) {
  // Left there, other clients of the library would take it for their own.
  TakeLastError.Address();
  auto Failure = static_cast<Error>(Code);
  switch (Failure) {
  case Error::NotReady:
  case Error::NotFound:
  case Error::UnsupportedLimit:
  case Error::PeerAccessAlreadyEnabled:
  case Error::PeerAccessNotEnabled:
    return Failure;
  case Error::OutOfMemory:
    return {
        Failure,
        "the AMD GPU is out of memory; free some, or use a smaller problem"};
  default:
    return {Failure, std::string(Function) + " failed in libamdhip64 with " +
                         textOf(Failure).Name +
                         "; set AMD_LOG_LEVEL=1 for its reason"};
  }
}

DeviceScope::DeviceScope(int Ordinal) {
  int Current = Ordinal;
  if (Amd.GetDevice(&Current).ok() && Current != Ordinal &&
      Amd.SetDevice(Ordinal).ok())
    Restored = Current;
}

DeviceScope::~DeviceScope() {
  if (Restored >= 0)
    Amd.SetDevice(Restored).print();
}

} // namespace hipshot::amd
