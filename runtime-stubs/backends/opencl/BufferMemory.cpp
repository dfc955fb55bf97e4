// Each allocation is a buffer with a fixed address on the device. The host
// cannot use that address, and kernels cannot use the host's.
#include "backends/opencl/Memory.h"

#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <vector>

namespace hipshot::opencl {
namespace {

class BufferMemory final : public Memory {
public:
  BufferMemory(cl_context Context, cl_device_id Device)
      : Context(Context), Device(Device),
        SetPointer(findExtension<clSetKernelArgDevicePointerEXT_fn>(
            Device, "clSetKernelArgDevicePointerEXT")) {}

  void *allocate(MemoryKind Kind, size_t Size) override {
    Block Made{{}, Size, 0};
    void *Base = nullptr;
    if (Kind == MemoryKind::Pinned)
      Base = std::aligned_alloc(Alignment, Size + -Size % Alignment);
    else if (Kind == MemoryKind::Device)
      Base = createAligned(Made);
    if (!Base)
      return nullptr;
    std::lock_guard Lock(Mutex);
    PinnedCount += !Made.Buffer;
    Blocks[reinterpret_cast<uintptr_t>(Base)] = std::move(Made);
    ++Version;
    return Base;
  }

  size_t mostBytes() const override {
    return property<cl_ulong>(Device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  }
  bool hasManaged() const override { return false; }

  size_t sizeOf(void *Base) override {
    std::lock_guard Lock(Mutex);
    return Blocks.at(reinterpret_cast<uintptr_t>(Base)).Size;
  }

  void release(void *Base) override {
    std::lock_guard Lock(Mutex);
    if (!Blocks.extract(reinterpret_cast<uintptr_t>(Base)).mapped().Buffer) {
      std::free(Base);
      --PinnedCount;
    }
    ++Version;
  }

  cl_int enqueue(cl_command_queue Queue, const Copy &Work,
                 cl_event *Done) override {
    return forEachRow(Work, [&](char *To, const char *From) {
      return copyRow(Queue, To, From, Work.Width, Done);
    });
  }

  cl_int enqueue(cl_command_queue Queue, const Fill &Work,
                 cl_event *Done) override {
    return forEachRow(Work, [&](char *To) {
      return produceRow(Queue, To, Work.Width, Done, [&](const Place &Target) {
        return api(Queue).clEnqueueFillBuffer(
            Queue, Target.Buffer.get(), &Work.Value, Work.ElementSize,
            Target.Offset, Work.Width, 0, nullptr, renew(Done));
      });
    });
  }

  cl_int expose(cl_kernel Kernel, uint64_t &Exposed) override {
    std::lock_guard Lock(Mutex);
    if (Exposed == Version)
      return CL_SUCCESS;
    std::vector<cl_mem_device_address_ext> Addresses;
    for (const auto &[Base, Each] : Blocks)
      if (Each.Buffer)
        Addresses.push_back(Base - Each.Offset);
    const cl_int Code = api(Kernel).clSetKernelExecInfo(
        Kernel, CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT,
        Addresses.size() * sizeof Addresses[0], Addresses.data());
    Exposed = Code == CL_SUCCESS ? Version : 0;
    return Code;
  }

  Status checkReach(const Dispatch &Work) override {
    std::lock_guard Lock(Mutex);
    uintptr_t Word = 0;
    for (size_t At = 0; PinnedCount && At + sizeof Word <= Work.ArgumentBytes;
         At += sizeof Word) {
      std::memcpy(&Word, static_cast<const char *>(Work.Arguments) + At,
                  sizeof Word);
      if (auto *Found = find(Word); Found && !Found->second.Buffer)
        return {Error::NotSupported,
                "a kernel was given pinned memory, which " +
                    textProperty(Device, CL_DEVICE_NAME) +
                    " can only copy; give it memory from hipMalloc"};
    }
    return {};
  }

  cl_int setPointer(cl_kernel Kernel, cl_uint Index,
                    const void *Value) override {
    return SetPointer(Kernel, Index, reinterpret_cast<uintptr_t>(Value));
  }

private:
  /// Pinned memory has no buffer.
  struct Block {
    MemObjectRef Buffer;
    size_t Size, Offset;
  };
  struct Place {
    MemObjectRef Buffer;
    size_t Offset = 0;
  };

  void *createAligned(Block &Made) const {
    const cl_mem_properties Addressed[] = {CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT,
                                           CL_TRUE, 0};
    for (size_t Slack : {size_t{0}, Alignment}) {
      Made.Buffer = MemObjectRef(api(Context).clCreateBufferWithProperties(
          Context, Addressed, CL_MEM_READ_WRITE, Made.Size + Slack, nullptr,
          nullptr));
      char *Address = nullptr;
      if (!Made.Buffer || api(Context).clGetMemObjectInfo(
                              Made.Buffer.get(), CL_MEM_DEVICE_ADDRESS_EXT,
                              sizeof Address, &Address, nullptr) != CL_SUCCESS)
        break;
      Made.Offset = paddingOf(Address);
      if (Made.Offset <= Slack)
        return Address + Made.Offset;
    }
    return nullptr;
  }

  /// The caller holds Mutex.
  const std::pair<const uintptr_t, Block> *find(uintptr_t Address) const {
    auto Next = Blocks.upper_bound(Address);
    if (Next == Blocks.begin())
      return nullptr;
    const auto &Before = *--Next;
    return Address - Before.first < Before.second.Size ? &Before : nullptr;
  }

  /// Has no buffer if Pointer is the host's.
  Place locate(const void *Pointer) {
    const auto Address = reinterpret_cast<uintptr_t>(Pointer);
    std::lock_guard Lock(Mutex);
    const auto *Found = find(Address);
    if (!Found)
      return {};
    const auto &[Base, Each] = *Found;
    return {Each.Buffer, Address - Base + Each.Offset};
  }

  /// Write(Place) enqueues a command that writes a buffer. If To is the host's,
  /// that is a temporary one, which is then read.
  cl_int produceRow(cl_command_queue Queue, void *To, size_t Bytes,
                    cl_event *Done, auto Write) {
    if (Place Target = locate(To); Target.Buffer)
      return Write(Target);
    cl_int Code = CL_SUCCESS;
    const Place Temporary{MemObjectRef(api(Context).clCreateBuffer(
        Context, CL_MEM_READ_WRITE, Bytes, nullptr, &Code))};
    if (Code == CL_SUCCESS)
      Code = Write(Temporary);
    return Code == CL_SUCCESS ? read(Queue, To, Temporary, Bytes, Done) : Code;
  }

  static cl_int read(cl_command_queue Queue, void *To, const Place &From,
                     size_t Bytes, cl_event *Done) {
    return api(Queue).clEnqueueReadBuffer(Queue, From.Buffer.get(), CL_FALSE,
                                          From.Offset, Bytes, To, 0, nullptr,
                                          renew(Done));
  }

  cl_int copyRow(cl_command_queue Queue, char *To, const char *From,
                 size_t Bytes, cl_event *Done) {
    if (To == From)
      return skipRow(Queue, Done);
    const Place Source = locate(From);
    if (Source.Buffer && !locate(To).Buffer)
      return read(Queue, To, Source, Bytes, Done);
    return produceRow(Queue, To, Bytes, Done, [&](const Place &Target) {
      if (Source.Buffer)
        return api(Queue).clEnqueueCopyBuffer(
            Queue, Source.Buffer.get(), Target.Buffer.get(), Source.Offset,
            Target.Offset, Bytes, 0, nullptr, renew(Done));
      return api(Queue).clEnqueueWriteBuffer(Queue, Target.Buffer.get(),
                                             CL_FALSE, Target.Offset, Bytes,
                                             From, 0, nullptr, renew(Done));
    });
  }

  cl_context Context;
  cl_device_id Device;
  clSetKernelArgDevicePointerEXT_fn SetPointer;

  std::mutex Mutex;
  std::map<uintptr_t, Block> Blocks;
  size_t PinnedCount = 0;
  /// Counts the changes to Blocks.
  uint64_t Version = 0;
};

} // namespace

std::unique_ptr<Memory> createBufferMemory(cl_context Context,
                                           cl_device_id Device) {
  return std::make_unique<BufferMemory>(Context, Device);
}

} // namespace hipshot::opencl
