// OpenCL without a loader: every object begins with its driver's functions.
#pragma once

#include "support/Status.h"

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>

#include <utility>

namespace hipshot::opencl {

template <class Object> const cl_icd_dispatch &api(Object *Handle) {
  return **reinterpret_cast<const cl_icd_dispatch *const *>(Handle);
}

Status describeFailure(cl_int Code, const char *Action);

/// Action completes "OpenCL could not".
inline Status check(cl_int Code, const char *Action) {
  return Code == CL_SUCCESS ? Status() : describeFailure(Code, Action);
}

/// One counted reference to an OpenCL object, or none.
template <class Handle, auto Retain, auto Release> class Reference {
public:
  Reference() = default;
  /// Takes over the reference that the object was created with.
  explicit Reference(Handle Created) : Object(Created) {}
  /// Adds a reference.
  static Reference share(Handle Object) {
    if (Object)
      (api(Object).*Retain)(Object);
    return Reference(Object);
  }
  Reference(const Reference &Other) : Object(Other.Object) {
    if (Object)
      (api(Object).*Retain)(Object);
  }
  Reference(Reference &&Other) noexcept
      : Object(std::exchange(Other.Object, nullptr)) {}
  Reference &operator=(Reference Other) noexcept {
    std::swap(Object, Other.Object);
    return *this;
  }
  ~Reference() {
    if (Object)
      (api(Object).*Release)(Object);
  }

  Handle get() const { return Object; }
  explicit operator bool() const { return Object != nullptr; }

private:
  Handle Object = nullptr;
};

#define HIPSHOT_REFERENCE(Handle, Name)                                        \
  using Name##Ref = Reference<Handle, &cl_icd_dispatch::clRetain##Name,        \
                              &cl_icd_dispatch::clRelease##Name>
HIPSHOT_REFERENCE(cl_command_queue, CommandQueue);
HIPSHOT_REFERENCE(cl_event, Event);
HIPSHOT_REFERENCE(cl_kernel, Kernel);
HIPSHOT_REFERENCE(cl_mem, MemObject);
HIPSHOT_REFERENCE(cl_program, Program);
#undef HIPSHOT_REFERENCE

/// Zero if the driver does not know the property.
template <class T> T property(cl_device_id Device, cl_device_info Name) {
  T Value{};
  api(Device).clGetDeviceInfo(Device, Name, sizeof(T), &Value, nullptr);
  return Value;
}

/// Query(Size, Buffer, SizeNeeded) is a clGet...Info call that gives text.
std::string queryText(auto Query) {
  size_t Size = 0;
  Query(0, nullptr, &Size);
  std::string Buffer(Size, '\0');
  Query(Size, Buffer.data(), nullptr);
  return Buffer.substr(0, Buffer.find('\0'));
}

std::string textProperty(cl_device_id Device, cl_device_info Name);
std::string textProperty(cl_platform_id Platform, cl_platform_info Name);
std::string platformName(cl_device_id Device);
/// With its version.
std::string driverName(cl_device_id Device);
bool isPocl(cl_device_id Device);
bool isRusticl(cl_device_id Device);
bool isCpu(cl_device_id Device);
bool isIntelGpu(cl_device_id Device);

template <class Pointer>
Pointer findExtension(cl_device_id Device, const char *Name) {
  auto *Platform = property<cl_platform_id>(Device, CL_DEVICE_PLATFORM);
  return reinterpret_cast<Pointer>(
      api(Platform).clGetExtensionFunctionAddressForPlatform(Platform, Name));
}

/// CL_COMPLETE, a stage before it, which is positive, or a negative error.
cl_int executionStatus(const EventRef &Command);
/// Returns the final status.
cl_int waitFor(const EventRef &Command);

} // namespace hipshot::opencl
