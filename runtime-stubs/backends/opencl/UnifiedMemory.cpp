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

/// CL_MEM_FLAGS_INTEL with CL_MEM_ALLOW_UNRESTRICTED_SIZE_INTEL.
constexpr cl_mem_properties_intel AnySize[] = {0x10001, 1 << 23, 0};

class UnifiedMemory final : public Memory {
public:
  UnifiedMemory(cl_context Context, cl_device_id Device)
      : Context(Context), Device(Device), TakesAnySize(isIntelGpu(Device)),
        UsualLimit(property<cl_ulong>(Device, CL_DEVICE_MAX_MEM_ALLOC_SIZE)) {
#define HIPSHOT_FIND(Name) Name = findExtension<Name##_fn>(Device, #Name);
    HIPSHOT_USM_FUNCTIONS(HIPSHOT_FIND)
#undef HIPSHOT_FIND
  }

  // The extension aligns to at most 128 bytes, though drivers mostly do better.
  void *allocate(MemoryKind Kind, size_t Size) override {
    char *Start = allocateAnywhere(Kind, Size);
    if (paddingOf(Start) != 0) {
      clMemFreeINTEL(Context, Start);
      Start = allocateAnywhere(Kind, Size + Alignment);
    }
    return Start + paddingOf(Start);
  }

  size_t mostBytes() const override {
    return TakesAnySize ? SIZE_MAX : UsualLimit;
  }

  size_t sizeOf(void *Base) override {
    return query<size_t>(Base, CL_MEM_ALLOC_SIZE_INTEL);
  }

  void release(void *Base) override {
    clMemFreeINTEL(Context, query<void *>(Base, CL_MEM_ALLOC_BASE_PTR_INTEL));
  }

  cl_int enqueue(cl_command_queue Queue, const Copy &Work,
                 cl_event *Done) override {
    return forEachRow(Work, [&](char *To, const char *From) {
      if (To == From)
        return skipRow(Queue, Done);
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

  cl_int expose(cl_kernel Kernel, uint64_t &Exposed) override {
    if (Exposed)
      return CL_SUCCESS;
    const cl_bool Yes = CL_TRUE;
    for (cl_kernel_exec_info Kind :
         {CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL,
          CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL,
          CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL})
      if (cl_int Code =
              api(Kernel).clSetKernelExecInfo(Kernel, Kind, sizeof Yes, &Yes))
        return Code;
    Exposed = 1;
    return CL_SUCCESS;
  }

  cl_int setPointer(cl_kernel Kernel, cl_uint Index,
                    const void *Value) override {
    return clSetKernelArgMemPointerINTEL(Kernel, Index, Value);
  }

private:
  char *allocateAnywhere(MemoryKind Kind, size_t Size) {
    const auto *Properties =
        TakesAnySize && Size > UsualLimit ? AnySize : nullptr;
    if (Kind == MemoryKind::Pinned)
      return static_cast<char *>(
          clHostMemAllocINTEL(Context, Properties, Size, 0, nullptr));
    return static_cast<char *>((Kind == MemoryKind::Device
                                    ? clDeviceMemAllocINTEL
                                    : clSharedMemAllocINTEL)(
        Context, Device, Properties, Size, 0, nullptr));
  }

  template <class T> T query(void *Inside, cl_mem_info_intel Name) {
    T Value{};
    clGetMemAllocInfoINTEL(Context, Inside, Name, sizeof Value,
                           static_cast<void *>(&Value), nullptr);
    return Value;
  }

  cl_context Context;
  cl_device_id Device;
  const bool TakesAnySize;
  const size_t UsualLimit;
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
