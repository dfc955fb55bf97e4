#include "backends/opencl/Function.h"

#include <algorithm>
#include <cstring>

namespace hipshot::opencl {

size_t Function::mostDynamicBytes() const {
  size_t Total = Owner.Info.MaxBlockSharedBytes;
  return Total - std::min<size_t>(Entry.StaticSharedBytes, Total);
}

Status Function::describe(FunctionInfo &Result) {
  if (Entry.StaticSharedBytes > Owner.Info.MaxBlockSharedBytes)
    return {Error::LaunchOutOfResources,
            "a kernel declares " + std::to_string(Entry.StaticSharedBytes) +
                " bytes of shared memory; use at most " +
                std::to_string(Owner.Info.MaxBlockSharedBytes)};
  // CPU drivers state a limit too, but take any size.
  auto Most = property<size_t>(Owner.Id, CL_DEVICE_MAX_PARAMETER_SIZE);
  size_t Needed =
      Parameters.size() +
      sizeof(void *) * (Entry.PointerOffsets.size() + Entry.UsesLocalMemory);
  if (Needed > Most && !(property<cl_device_type>(Owner.Id, CL_DEVICE_TYPE) &
                         CL_DEVICE_TYPE_CPU))
    return {Error::LaunchOutOfResources,
            "a kernel's arguments take " + std::to_string(Needed) +
                " bytes, past the device's limit of " + std::to_string(Most) +
                "; pass large data through a pointer"};
  size_t Threads = 0;
  std::lock_guard Lock(Mutex);
  HIPSHOT_TRY(check(api(Owner.Id).clGetKernelWorkGroupInfo(
                        Built.Handle.get(), Owner.Id, CL_KERNEL_WORK_GROUP_SIZE,
                        sizeof Threads, &Threads, nullptr),
                    "describe a kernel"));
  Result.MaxBlockThreads =
      std::min<size_t>(Threads, Owner.Info.MaxBlockThreads);
  Result.StaticSharedBytes = Entry.StaticSharedBytes;
  Result.MaxDynamicSharedBytes = mostDynamicBytes();
  return {};
}

Status Function::allowDynamicShared(size_t Bytes) {
  return Bytes <= mostDynamicBytes() ? Error::None : Error::InvalidValue;
}

Status Function::occupancy(int BlockThreads, size_t SharedBytes, int &Blocks) {
  Blocks = BlockThreads <= Owner.Info.MaxBlockThreads &&
           SharedBytes <= mostDynamicBytes();
  return {};
}

cl_int Function::setParameters(const Dispatch &Work) {
  const cl_icd_dispatch &Api = api(Built.Handle.get());
  char *Block = Parameters.data();
  std::copy_n(static_cast<const char *>(Work.Arguments),
              std::min(Work.ArgumentBytes, Entry.SegmentOffset), Block);
  std::memcpy(Block + Entry.SegmentOffset, &Segment, sizeof Segment);
  cl_uint Index = 0;
  if (cl_int Code = Api.clSetKernelArg(Built.Handle.get(), Index++,
                                       Parameters.size(), Block))
    return Code;

  for (uint32_t Offset : Entry.PointerOffsets) {
    const void *Pointer = nullptr;
    std::memcpy(&Pointer, Block + Offset, sizeof Pointer);
    if (cl_int Code =
            Owner.Storage->setPointer(Built.Handle.get(), Index++, Pointer))
      return Code;
  }

  // OpenCL refuses an empty buffer.
  size_t Bytes =
      std::max<size_t>(Entry.FixedLocalBytes + Work.Shape.SharedBytes, 1);
  if (!Entry.UsesLocalMemory || Bytes == LocalBytes)
    return CL_SUCCESS;
  cl_int Code = Api.clSetKernelArg(Built.Handle.get(), Index, Bytes, nullptr);
  LocalBytes = Code == CL_SUCCESS ? Bytes : 0;
  return Code;
}

cl_int Function::enqueue(cl_command_queue Queue, const Dispatch &Work,
                         cl_event *Done) {
  const auto &[Grid, Block, SharedBytes] = Work.Shape;
  const size_t Local[] = {Block.X, Block.Y, Block.Z};
  const size_t Global[] = {Grid.X * Local[0], Grid.Y * Local[1],
                           Grid.Z * Local[2]};
  // By this offset a kernel knows that its launch is cooperative.
  static constexpr size_t Mark[] = {0, 0, 1};
  std::lock_guard Lock(Mutex);
  if (Owner.Support.stackDiffersFrom(Built.StackLimit)) {
    if (Status Outcome = Rebuild(Built); !Outcome.ok()) {
      Outcome.print();
      return CL_BUILD_PROGRAM_FAILURE;
    }
    LocalBytes = 0;
    BlocksSeen.clear();
  }
  if (cl_int Code = setParameters(Work))
    return Code;
  if (cl_int Code = api(Queue).clEnqueueNDRangeKernel(
          Queue, Built.Handle.get(), 3,
          Work.Attributes.Cooperative ? Mark : nullptr, Global, Local, 0,
          nullptr, Done))
    return Code;

  // A late compile that fails shows only in this command's own status.
  if (std::pair Form(Block, Work.Attributes.Cooperative);
      std::ranges::find(BlocksSeen, Form) == BlocksSeen.end()) {
    BlocksSeen.push_back(Form);
    api(Queue).clRetainEvent(*Done);
    Owner.watch(EventRef(*Done));
  }
  return CL_SUCCESS;
}

} // namespace hipshot::opencl
