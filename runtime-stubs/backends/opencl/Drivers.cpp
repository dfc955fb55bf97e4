// Chooses one OpenCL driver: the one that HIPSHOT_OPENCL_DRIVER names, else the
// first with a GPU that suits, else Hipshot's PoCL, else any other that suits.
#include "backends/opencl/Device.h"
#include "backends/opencl/Open.h"
#include "backends/opencl/pocl/AddressSpace.h"
#include "backends/opencl/pocl/Cache.h"
#include "backends/opencl/pocl/Installation.h"
#include "backends/opencl/pocl/Relocation.h"
#include "backends/opencl/pocl/Settings.h"
#include "backends/opencl/pocl/SharedLlvm.h"
#include "backends/opencl/pocl/Signals.h"

#include <algorithm>
#include <cstdlib>
#include <dlfcn.h>
#include <fstream>
#include <glob.h>
#include <pthread.h>

namespace hipshot {
namespace opencl {
namespace {

using DeviceIds = std::vector<cl_device_id>;

/// A CPU driver keeps the local variables of a whole block on the stack of a
/// thread that it starts while this object lives.
class LargeStacks {
public:
  LargeStacks() {
    pthread_getattr_default_np(&Defaults);
    pthread_attr_getstacksize(&Defaults, &Previous);
    setSize(std::max(Previous, pocl::ThreadStackBytes));
  }
  ~LargeStacks() {
    setSize(Previous);
    pthread_attr_destroy(&Defaults);
  }

private:
  void setSize(size_t Bytes) {
    pthread_attr_setstacksize(&Defaults, Bytes);
    pthread_setattr_default_np(&Defaults);
  }

  pthread_attr_t Defaults{};
  size_t Previous = 0;
};

class DriverSearch {
public:
  DeviceIds choose();

  /// Why each driver or device was passed over.
  std::string Reasons;
  /// Why PoCL has no device, if that is known.
  std::optional<std::string> PoclProblem;

private:
  bool hasRoomForPocl();
  DeviceIds findInPocl(const std::string &Root);
  DeviceIds findIn(const std::string &Path, cl_device_type Type);
  std::vector<cl_platform_id> findPlatforms(void *Library,
                                            const std::string &Path);
  DeviceIds findOn(cl_platform_id Platform, cl_device_type Type);
  void passOver(const std::string &Reason) {
    if (Reasons.find(Reason) == std::string::npos)
      Reasons += (Reasons.empty() ? "" : ", ") + Reason;
  }
};

/// The libraries that the system's .icd files name.
std::vector<std::string> findSystemDrivers() {
  const char *Chosen = std::getenv("OCL_ICD_VENDORS");
  std::string Folder = Chosen ? Chosen : "/etc/OpenCL/vendors";
  std::vector<std::string> Libraries;
  glob_t Found{};
  glob((Folder + "/*.icd").c_str(), 0, nullptr, &Found);
  for (const char *File : std::span(Found.gl_pathv, Found.gl_pathc))
    if (std::string Line; std::getline(std::ifstream(File), Line))
      Libraries.push_back(Line.substr(0, Line.find_last_not_of(" \r") + 1));
  globfree(&Found);
  return Libraries;
}

/// List(Count, Buffer, CountFound) is a clGet...IDs call.
template <class Id> std::vector<Id> listIds(auto List) {
  cl_uint Count = 0;
  if (List(0, nullptr, &Count) != CL_SUCCESS)
    return {};
  std::vector<Id> Ids(Count);
  List(Count, Ids.data(), nullptr);
  return Ids;
}

DeviceIds DriverSearch::findOn(cl_platform_id Platform, cl_device_type Type) {
  DeviceIds Devices = listIds<cl_device_id>([&](auto... Arguments) {
    return api(Platform).clGetDeviceIDs(Platform, Type, Arguments...);
  });
  std::erase_if(Devices, [&](cl_device_id Id) {
    const char *Lack = findMissingFeature(Id);
    if (Lack)
      passOver(textProperty(Id, CL_DEVICE_NAME) + " lacks " + Lack);
    return Lack != nullptr;
  });
  return Devices;
}

std::optional<pocl::Release> poclRelease(cl_platform_id Platform) {
  return pocl::readRelease(textProperty(Platform, CL_PLATFORM_VERSION));
}

std::vector<cl_platform_id>
DriverSearch::findPlatforms(void *Library, const std::string &Path) {
  auto *Find = reinterpret_cast<void *(*)(const char *)>(
      dlsym(Library, "clGetExtensionFunctionAddress"));
  auto *ListPlatforms = reinterpret_cast<clIcdGetPlatformIDsKHR_fn>(
      Find ? Find("clIcdGetPlatformIDsKHR") : nullptr);
  if (!ListPlatforms) {
    passOver(Path + " is not an OpenCL driver");
    return {};
  }
  return listIds<cl_platform_id>(ListPlatforms);
}

DeviceIds DriverSearch::findIn(const std::string &Path, cl_device_type Type) {
  // Rusticl needs none, and crashes if there is no room for its threads.
  std::optional<LargeStacks> Stacks;
  if (Path.find("Rusticl") == std::string::npos)
    Stacks.emplace();
  void *Library = dlopen(Path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (!Library) {
    passOver(dlerror());
    return {};
  }
  for (cl_platform_id Platform : findPlatforms(Library, Path))
    if (DeviceIds Devices = findOn(Platform, Type); !Devices.empty())
      return Devices;
  if (Type == CL_DEVICE_TYPE_ALL)
    passOver(Path + " offers no device that suits");
  return {};
}

bool DriverSearch::hasRoomForPocl() {
  std::optional<std::string> Problem = pocl::findAddressSpaceProblem();
  if (Problem)
    PoclProblem = Problem;
  return !Problem;
}

DeviceIds DriverSearch::findInPocl(const std::string &Root) {
  if (Root.empty()) {
    passOver("Hipshot's CPU device is not installed");
    return {};
  }
  if (!hasRoomForPocl())
    return {};
  LargeStacks Stacks;
  std::string Path = pocl::libraryIn(Root);
  pocl::withdrawForeignLlvmOptions(Root);
  void *Library = dlopen(Path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (Library)
    for (cl_platform_id Platform : findPlatforms(Library, Path))
      if (auto Release = poclRelease(Platform))
        pocl::relocate(Library, *Release, Root);
  DeviceIds Devices = findIn(Path, CL_DEVICE_TYPE_ALL);
  if (Library && Devices.empty())
    PoclProblem = pocl::findCacheProblem();
  return Devices;
}

bool isPoclLibrary(const std::string &Path) {
  return Path.find("libpocl") != std::string::npos;
}

DeviceIds DriverSearch::choose() {
  if (const char *Chosen = std::getenv("HIPSHOT_OPENCL_DRIVER");
      Chosen && *Chosen)
    return !isPoclLibrary(Chosen) || hasRoomForPocl()
               ? findIn(Chosen, CL_DEVICE_TYPE_ALL)
               : DeviceIds();

  std::vector<std::string> Drivers = findSystemDrivers();
  // A second PoCL in the process would be given the first one's libraries.
  for (const std::string &Path : Drivers)
    if (!isPoclLibrary(Path))
      if (DeviceIds Gpus = findIn(Path, CL_DEVICE_TYPE_GPU); !Gpus.empty())
        return Gpus;
  DeviceIds Devices = findInPocl(pocl::findRoot());
  for (const std::string &Path : Drivers)
    if (Devices.empty() && (!isPoclLibrary(Path) || hasRoomForPocl()))
      Devices = findIn(Path, CL_DEVICE_TYPE_ALL);
  return Devices;
}

} // namespace
} // namespace opencl

Status openOpenCLDevices(BackendDevices &Result) {
  using namespace opencl;
  const pocl::KeptSignals Kept;
  DriverSearch Search;
  DeviceIds Ids = Search.choose();
  if (Ids.empty() && Search.PoclProblem)
    return {Error::NoDevice, *Search.PoclProblem};
  if (Ids.empty())
    return {Error::NoDevice,
            "no OpenCL device runs SPIR-V (" + Search.Reasons +
                "); set HIPSHOT_CPU_DEVICE_ROOT to a folder with PoCL, or "
                "HIPSHOT_OPENCL_DRIVER to a driver's library"};

  if (auto Release =
          poclRelease(property<cl_platform_id>(Ids[0], CL_DEVICE_PLATFORM))) {
    pocl::warnIfUntested(*Release);
    pocl::addSettings(*Release);
    pocl::setLlvmOptions(reinterpret_cast<void *>(api(Ids[0]).clBuildProgram));
  }

  // A buffer's address means nothing to another device.
  if (std::ranges::count(Ids, MemoryModel::Buffers, chooseMemoryModel) != 0)
    Ids.resize(1);

  // Shared, so that the devices can wait for each other's events.
  cl_int Code = CL_SUCCESS;
  cl_context Context = api(Ids[0]).clCreateContext(
      nullptr, Ids.size(), Ids.data(), nullptr, nullptr, &Code);
  HIPSHOT_TRY(check(Code, "create a context"));
  for (cl_device_id Id : Ids)
    Result.push_back(std::make_unique<opencl::Device>(Context, Id));
  return {};
}

} // namespace hipshot
