#include "backends/opencl/Arena.h"
#include "backends/opencl/Memory.h"

#include <cstring>
#include <sys/mman.h>

namespace hipshot::opencl {
namespace {

/// About what can be copied in the time that waking a worker thread takes.
constexpr size_t MostBytesToDoNow = size_t{64} << 10;

/// Before and after each block of the backend's own.
constexpr size_t OwnGapBytes = size_t{16} << 10;

static_assert(Arena::Alignment % Memory::Alignment == 0);

/// Otherwise faulting its pages in takes longer than a kernel's pass over them.
void preferHugePages(void *Base, size_t Size) {
  constexpr size_t HugePage = size_t{2} << 20;
  if (std::align(HugePage, HugePage, Base, Size))
    madvise(Base, Size / HugePage * HugePage, MADV_HUGEPAGE);
}

size_t bytesOf(const Copy &Work) {
  return Work.Width * Work.Height * Work.Depth;
}
size_t bytesOf(const Fill &Work) { return Work.Width * Work.Height; }

void perform(const Copy &Work) {
  forEachRow(Work, [&](char *To, const char *From) {
    std::memmove(To, From, Work.Width);
    return CL_SUCCESS;
  });
}

template <class Element> void fillRow(char *To, const Fill &Work) {
  auto Value = static_cast<Element>(Work.Value);
  for (char *End = To + Work.Width / sizeof Value * sizeof Value; To != End;
       To += sizeof Value)
    std::memcpy(To, &Value, sizeof Value);
}

void perform(const Fill &Work) {
  forEachRow(Work, [&](char *To) {
    if (Work.ElementSize == 4)
      fillRow<uint32_t>(To, Work);
    else if (Work.ElementSize == 2)
      fillRow<uint16_t>(To, Work);
    else
      fillRow<uint8_t>(To, Work);
    return CL_SUCCESS;
  });
}

template <class Job>
cl_int enqueueNative(cl_command_queue Queue, Job Work, cl_event *Done) {
  return api(Queue).clEnqueueNativeKernel(
      Queue, [](void *Copied) { perform(*static_cast<Job *>(Copied)); }, &Work,
      sizeof Work, 0, nullptr, nullptr, 0, nullptr, Done);
}

bool performIfSmall(const auto &Work) {
  if (bytesOf(Work) > MostBytesToDoNow)
    return false;
  perform(Work);
  return true;
}

class HostMemory final : public Memory {
public:
  explicit HostMemory(cl_device_id Device)
      : RunsNativeKernels(property<cl_device_exec_capabilities>(
                              Device, CL_DEVICE_EXECUTION_CAPABILITIES) &
                          CL_EXEC_NATIVE_KERNEL) {}

  // Zeroed, as programs find it on a fresh GPU and some have come to expect.
  void *allocate(MemoryKind, size_t Size) override {
    void *Base = OfProgram.allocate(Size);
    if (Base)
      preferHugePages(Base, Size);
    return Base;
  }
  void *allocateOwn(MemoryKind, size_t Size) override {
    auto *Start = static_cast<char *>(Own.allocate(Size + 2 * OwnGapBytes));
    if (!Start)
      return nullptr;
    preferHugePages(Start, Size);
    return Start + OwnGapBytes;
  }
  size_t sizeOf(void *Base) override { return OfProgram.sizeOf(Base); }
  void release(void *Base) override {
    if (!OfProgram.release(Base))
      Own.release(static_cast<char *>(Base) - OwnGapBytes);
  }

  cl_int enqueue(cl_command_queue Queue, const Copy &Work,
                 cl_event *Done) override {
    if (RunsNativeKernels)
      return enqueueNative(Queue, Work, Done);
    return forEachRow(Work, [&](char *To, const char *From) {
      return To == From ? skipRow(Queue, Done)
                        : api(Queue).clEnqueueSVMMemcpy(Queue, CL_FALSE, To,
                                                        From, Work.Width, 0,
                                                        nullptr, renew(Done));
    });
  }
  cl_int enqueue(cl_command_queue Queue, const Fill &Work,
                 cl_event *Done) override {
    if (RunsNativeKernels)
      return enqueueNative(Queue, Work, Done);
    return forEachRow(Work, [&](char *To) {
      return api(Queue).clEnqueueSVMMemFill(Queue, To, &Work.Value,
                                            Work.ElementSize, Work.Width, 0,
                                            nullptr, renew(Done));
    });
  }
  bool tryNow(const Copy &Work) override { return performIfSmall(Work); }
  bool tryNow(const Fill &Work) override { return performIfSmall(Work); }

  cl_int setPointer(cl_kernel Kernel, cl_uint Index,
                    const void *Value) override {
    return api(Kernel).clSetKernelArgSVMPointer(Kernel, Index, Value);
  }

private:
  const bool RunsNativeKernels;
  Arena OfProgram, Own;
};

} // namespace

std::unique_ptr<Memory> createHostMemory(cl_device_id Device) {
  return std::make_unique<HostMemory>(Device);
}

} // namespace hipshot::opencl
