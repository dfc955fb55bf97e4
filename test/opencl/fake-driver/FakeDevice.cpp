// The way in, and what the device says of itself.
#include "Fake.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

using namespace fake;

Model fake::Chosen;
cl_icd_dispatch fake::Base;

static constexpr Model Models[] = {
    {"arc", CL_DEVICE_TYPE_GPU, Intel, true, false, true, 2048},
    {"mesa", CL_DEVICE_TYPE_GPU, 0x1002, false, true, true, 1024},
    {"small-cpu", CL_DEVICE_TYPE_CPU, 0, true, false, false, 1024}};

cl_int fake::refuse(cl_int Code, const char *Why) {
  std::fprintf(stderr, "fake: refused %s\n", Why);
  return Code;
}

static cl_int describe(cl_device_id Id, cl_device_info Name, size_t Room,
                       void *Result, size_t *Needed) {
  auto Answer = [&](const auto &Value) {
    if (Needed)
      *Needed = sizeof Value;
    if (Result && Room < sizeof Value)
      return CL_INVALID_VALUE;
    if (Result)
      std::memcpy(Result, &Value, sizeof Value);
    return CL_SUCCESS;
  };
  switch (Name) {
  case CL_DEVICE_NAME:
    return Answer("Stand-in");
  case CL_DEVICE_TYPE:
    return Answer(Chosen.Type);
  case CL_DEVICE_VENDOR_ID:
    return Answer(Chosen.Vendor);
  case CL_DEVICE_EXTENSIONS:
    return Chosen.HasUnifiedMemory ? Answer("cl_intel_unified_shared_memory")
                                   : Answer("cl_ext_buffer_device_address");
  case CL_DEVICE_SVM_CAPABILITIES:
    return Answer(cl_device_svm_capabilities{0});
  case CL_DEVICE_GLOBAL_MEM_SIZE:
    return Answer(cl_ulong{16} << 30);
  case CL_DEVICE_LOCAL_MEM_SIZE:
    return Answer(MostLocalBytes);
  case CL_DEVICE_MAX_PARAMETER_SIZE:
    return Answer(Chosen.MostParameterBytes);
  case CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT:
    return Answer(cl_bool{Chosen.HasUnifiedMemory});
  default:
    break;
  }
  if (Name == CL_DEVICE_MAX_MEM_ALLOC_SIZE && Chosen.HasUnifiedMemory)
    return Answer(MostUsualBytes);
  if (Name == CL_DEVICE_DOUBLE_FP_CONFIG && !Chosen.HasDoubles)
    return Answer(cl_device_fp_config{0});
  if (Name == CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES && !Chosen.HasUnifiedMemory)
    return Answer(cl_device_atomic_capabilities{CL_DEVICE_ATOMIC_SCOPE_DEVICE});
  return Base.clGetDeviceInfo(Id, Name, Room, Result, Needed);
}

/// All of a driver's objects point to one table, which may be constant.
static void takeOver(cl_platform_id Platform) {
  auto *Table = *reinterpret_cast<cl_icd_dispatch **>(Platform);
  const size_t Offset = reinterpret_cast<uintptr_t>(Table) % getpagesize();
  mprotect(reinterpret_cast<char *>(Table) - Offset, Offset + sizeof *Table,
           PROT_READ | PROT_WRITE);
  Base = *Table;
  Table->clGetDeviceInfo = describe;
  limitPrograms(*Table);
  if (Chosen.HasUnifiedMemory)
    replaceUnifiedMemory(*Table, Platform);
}

extern "C" [[gnu::visibility("default")]] void *
clGetExtensionFunctionAddress(const char *Name) {
  const char *Wanted = std::getenv("FAKE_OPENCL_MODEL");
  const char *Path = std::getenv("FAKE_OPENCL_BASE");
  const Model *Found =
      std::ranges::find(Models, Wanted ? Wanted : "", &Model::Name);
  void *Library = Path ? dlopen(Path, RTLD_NOW | RTLD_LOCAL) : nullptr;
  if (Found == std::end(Models) || !Library)
    return nullptr;
  auto *Find = reinterpret_cast<void *(*)(const char *)>(
      dlsym(Library, "clGetExtensionFunctionAddress"));
  if (Chosen.Name.empty()) {
    Chosen = *Found;
    cl_platform_id Platform = nullptr;
    reinterpret_cast<clIcdGetPlatformIDsKHR_fn>(Find("clIcdGetPlatformIDsKHR"))(
        1, &Platform, nullptr);
    takeOver(Platform);
  }
  return Find(Name);
}
