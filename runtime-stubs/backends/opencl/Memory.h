// Memory that kernels reach through any pointer, not only their parameters.
#pragma once

#include "backends/opencl/Api.h"
#include "contract/DeviceInfo.h"

namespace hipshot::opencl {

/// Any thread may call any method.
class Memory {
public:
  virtual ~Memory() = default;

  /// Aligned to 256 bytes, or null.
  virtual void *allocate(MemoryKind Kind, size_t Size) = 0;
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

  /// Lets a new kernel reach every allocation.
  virtual cl_int expose(cl_kernel) { return CL_SUCCESS; }
  virtual cl_int setPointer(cl_kernel Kernel, cl_uint Index,
                            const void *Value) = 0;
};

/// Whether kernels reach all of the process's memory.
bool sharesHostMemory(cl_device_id Device);

/// The C heap, for PoCL's CPU device, whose own allocations make every command
/// slower as they grow in number.
std::unique_ptr<Memory> createHostMemory();

/// Over cl_intel_unified_shared_memory.
std::unique_ptr<Memory> createUnifiedMemory(cl_context Context,
                                            cl_device_id Device);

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
