// Memory that kernels reach through any pointer, not only their parameters.
#pragma once

#include "backends/opencl/Api.h"
#include "contract/DeviceInfo.h"

namespace hipshot::opencl {

/// Any thread may call any method.
class Memory {
public:
  virtual ~Memory() = default;

  static constexpr size_t Alignment = 256;
  /// The bytes from Address to the next aligned one.
  static size_t paddingOf(const void *Address) {
    return -reinterpret_cast<uintptr_t>(Address) % Alignment;
  }

  /// Aligned, or null.
  virtual void *allocate(MemoryKind Kind, size_t Size) = 0;
  /// For the backend's own data. Where it can be, that is out of reach of a
  /// kernel that overruns one of the program's allocations.
  virtual void *allocateOwn(MemoryKind Kind, size_t Size) {
    return allocate(Kind, Size);
  }
  /// The most that one allocation may take, if there is room.
  virtual size_t mostBytes() const { return SIZE_MAX; }
  virtual bool hasManaged() const { return true; }
  virtual size_t sizeOf(void *Base) = 0;
  virtual void release(void *Base) = 0;

  /// Done becomes the event of the last command that this enqueues.
  virtual cl_int enqueue(cl_command_queue Queue, const Copy &Work,
                         cl_event *Done) = 0;
  virtual cl_int enqueue(cl_command_queue Queue, const Fill &Work,
                         cl_event *Done) = 0;
  /// Does the work on this thread, if that is cheaper than enqueuing it.
  virtual bool tryNow(const Copy &) { return false; }
  virtual bool tryNow(const Fill &) { return false; }

  /// Lets the kernel's next launch reach every allocation. Exposed starts at 0
  /// and belongs to the kernel.
  virtual cl_int expose(cl_kernel, uint64_t & /*Exposed*/) {
    return CL_SUCCESS;
  }
  /// Fails if an argument points to memory that kernels cannot reach.
  virtual Status checkReach(const Dispatch &) { return {}; }
  virtual cl_int setPointer(cl_kernel Kernel, cl_uint Index,
                            const void *Value) = 0;
};

/// Whether kernels reach all of the process's memory.
bool sharesHostMemory(cl_device_id Device);

enum class MemoryModel {
  None,
  /// The C heap, for a CPU.
  Host,
  /// cl_intel_unified_shared_memory.
  Unified,
  /// cl_ext_buffer_device_address.
  Buffers
};
MemoryModel chooseMemoryModel(cl_device_id Device);

/// In the model that the device has.
std::unique_ptr<Memory> createMemory(cl_context Context, cl_device_id Device);
std::unique_ptr<Memory> createHostMemory(cl_device_id Device);
std::unique_ptr<Memory> createUnifiedMemory(cl_context Context,
                                            cl_device_id Device);
std::unique_ptr<Memory> createBufferMemory(cl_context Context,
                                           cl_device_id Device);

/// Drops the event of the row before, to make room for the next.
cl_event *renew(cl_event *Done);
/// Stands for a copy onto itself, which OpenCL refuses.
cl_int skipRow(cl_command_queue Queue, cl_event *Done);

/// Calls Visit(To, From) for each row until it gives an error.
cl_int forEachRow(const Copy &Work, auto Visit) {
  for (size_t Slice = 0; Slice != Work.Depth; ++Slice)
    for (size_t Row = 0; Row != Work.Height; ++Row)
      if (cl_int Code =
              Visit(static_cast<char *>(Work.To) + Slice * Work.ToSlicePitch +
                        Row * Work.ToPitch,
                    static_cast<const char *>(Work.From) +
                        Slice * Work.FromSlicePitch + Row * Work.FromPitch))
        return Code;
  return CL_SUCCESS;
}

/// Calls Visit(To) for each row until it gives an error.
cl_int forEachRow(const Fill &Work, auto Visit) {
  for (size_t Row = 0; Row != Work.Height; ++Row)
    if (cl_int Code = Visit(static_cast<char *>(Work.To) + Row * Work.Pitch))
      return Code;
  return CL_SUCCESS;
}

} // namespace hipshot::opencl
