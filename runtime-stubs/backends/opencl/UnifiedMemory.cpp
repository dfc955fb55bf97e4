#include "backends/opencl/Memory.h"

#define HIPSHOT_USM_FUNCTIONS(X)                                               \
  X(clHostMemAllocINTEL)                                                       \
  X(clDeviceMemAllocINTEL)                                                     \
  X(clSharedMemAllocINTEL)                                                     \
  X(clMemFreeINTEL)                                                            \
  X(clGetMemAllocInfoINTEL)                                                    \
  X(clEnqueueMemcpyINTEL)                                                      \
  X(clEnqueueMemFillINTEL)                                                     \
  X(clSetKernelArgMemPointerINTEL)

namespace hipshot::opencl {
namespace {

constexpr cl_uint UnifiedAlignment = 256;

/// Drops the event of the row before, to make room for the next.
cl_event *renew(cl_event *Done) {
  EventRef Dropped(std::exchange(*Done, nullptr));
  return Done;
}

class UnifiedMemory final : public Memory {
public:
  UnifiedMemory(cl_context Context, cl_device_id Device)
      : Context(Context), Device(Device) {
    auto *Platform = property<cl_platform_id>(Device, CL_DEVICE_PLATFORM);
#define HIPSHOT_FIND(Name)                                                     \
  Name = reinterpret_cast<Name##_fn>(                                          \
      api(Platform).clGetExtensionFunctionAddressForPlatform(Platform,         \
                                                             #Name));
    HIPSHOT_USM_FUNCTIONS(HIPSHOT_FIND)
#undef HIPSHOT_FIND
  }

  void *allocate(MemoryKind Kind, size_t Size) override {
    if (Kind == MemoryKind::Pinned)
      return clHostMemAllocINTEL(Context, nullptr, Size, UnifiedAlignment,
                                 nullptr);
    return (Kind == MemoryKind::Device ? clDeviceMemAllocINTEL
                                       : clSharedMemAllocINTEL)(
        Context, Device, nullptr, Size, UnifiedAlignment, nullptr);
  }

  size_t sizeOf(void *Base) override {
    size_t Size = 0;
    clGetMemAllocInfoINTEL(Context, Base, CL_MEM_ALLOC_SIZE_INTEL, sizeof Size,
                           &Size, nullptr);
    return Size;
  }

  void release(void *Base) override { clMemFreeINTEL(Context, Base); }

  cl_int enqueue(cl_command_queue Queue, const Copy &Work,
                 cl_event *Done) override {
    return forEachRow(Work, [&](char *To, const char *From) {
      // OpenCL refuses a copy onto itself.
      if (To == From)
        return api(Queue).clEnqueueMarkerWithWaitList(Queue, 0, nullptr,
                                                      renew(Done));
      return clEnqueueMemcpyINTEL(Queue, CL_FALSE, To, From, Work.Width, 0,
                                  nullptr, renew(Done));
    });
  }

  cl_int enqueue(cl_command_queue Queue, const Fill &Work,
                 cl_event *Done) override {
    return forEachRow(Work, [&](char *To) {
      return clEnqueueMemFillINTEL(Queue, To, &Work.Value, Work.ElementSize,
                                   Work.Width, 0, nullptr, renew(Done));
    });
  }

  cl_int expose(cl_kernel Kernel) override {
    const cl_bool Yes = CL_TRUE;
    for (cl_kernel_exec_info Kind :
         {CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL,
          CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL,
          CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL})
      if (cl_int Code =
              api(Kernel).clSetKernelExecInfo(Kernel, Kind, sizeof Yes, &Yes))
        return Code;
    return CL_SUCCESS;
  }

  cl_int setPointer(cl_kernel Kernel, cl_uint Index,
                    const void *Value) override {
    return clSetKernelArgMemPointerINTEL(Kernel, Index, Value);
  }

private:
  cl_context Context;
  cl_device_id Device;
#define HIPSHOT_DECLARE(Name) Name##_fn Name = nullptr;
  // NOLINTNEXTLINE(readability-identifier-naming): the extension's names
  HIPSHOT_USM_FUNCTIONS(HIPSHOT_DECLARE)
#undef HIPSHOT_DECLARE
};

} // namespace

std::unique_ptr<Memory> createUnifiedMemory(cl_context Context,
                                            cl_device_id Device) {
  return std::make_unique<UnifiedMemory>(Context, Device);
}

} // namespace hipshot::opencl
