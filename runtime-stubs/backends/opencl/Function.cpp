#include "backends/opencl/Function.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace hipshot::opencl {

/// PoCL and Intel's driver for CPUs state a limit, but take any size.
static bool ignoresParameterLimit(cl_device_id Id) {
  return isCpu(Id) && !isRusticl(Id);
}

/// What the support library and alignment leave of the local memory.
size_t Function::mostSharedBytes() const {
  const size_t Local = property<cl_ulong>(Owner.Id, CL_DEVICE_LOCAL_MEM_SIZE);
  const size_t Taken = Entry.FixedLocalBytes -
                       std::min(Entry.StaticSharedBytes, Entry.FixedLocalBytes);
  return std::min(Local - std::min(Taken, Local), Device::MostSharedBytes);
}

size_t Function::mostDynamicBytes() const {
  size_t Total = mostSharedBytes();
  return Total - std::min<size_t>(Entry.StaticSharedBytes, Total);
}

Status Function::describe(FunctionInfo &Result) {
  if (Entry.StaticSharedBytes > mostSharedBytes())
    return {Error::LaunchOutOfResources,
            "a kernel declares " + std::to_string(Entry.StaticSharedBytes) +
                " bytes of shared memory; use at most " +
                std::to_string(mostSharedBytes())};
  // Release 0.1.0 passed a block of any size by value.
  auto Most = property<size_t>(Owner.Id, CL_DEVICE_MAX_PARAMETER_SIZE);
  size_t Needed =
      (Staged ? sizeof(void *) : Parameters.size()) +
      sizeof(void *) * (Entry.PointerOffsets.size() + Entry.UsesLocalMemory);
  if (Needed > Most && !ignoresParameterLimit(Owner.Id))
    return {Error::LaunchOutOfResources,
            "a kernel's arguments take " + std::to_string(Needed) +
                " bytes, past the device's limit of " + std::to_string(Most) +
                "; compile it again with this release"};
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

cl_int Function::setBlock(cl_command_queue Queue, const Dispatch &Work) {
  char *Block = Parameters.data();
  std::copy_n(static_cast<const char *>(Work.Arguments),
              std::min(Work.ArgumentBytes, Entry.SegmentOffset), Block);
  std::memcpy(Block + Entry.SegmentOffset, &Segment, sizeof Segment);
  if (!Staged)
    return api(Queue).clSetKernelArg(Built.Handle.get(), 0, Parameters.size(),
                                     Block);
  void *Address = nullptr;
  if (cl_int Code = Staged->stage(Queue, Parameters, Address))
    return Code;
  return Owner.Storage->setPointer(Built.Handle.get(), 0, Address);
}

cl_int Function::setParameters(cl_command_queue Queue, const Dispatch &Work) {
  if (cl_int Code = setBlock(Queue, Work))
    return Code;
  if (cl_int Code = Owner.Storage->expose(Built.Handle.get(), Exposed))
    return Code;

  cl_uint Index = 1;
  for (uint32_t Offset : Entry.PointerOffsets) {
    const void *Pointer = nullptr;
    std::memcpy(&Pointer, &Parameters[Offset], sizeof Pointer);
    if (cl_int Code =
            Owner.Storage->setPointer(Built.Handle.get(), Index++, Pointer))
      return Code;
  }

  // OpenCL refuses an empty buffer.
  size_t Bytes =
      std::max<size_t>(Entry.FixedLocalBytes + Work.Shape.SharedBytes, 1);
  if (!Entry.UsesLocalMemory || Bytes == LocalBytes)
    return CL_SUCCESS;
  cl_int Code =
      api(Queue).clSetKernelArg(Built.Handle.get(), Index, Bytes, nullptr);
  LocalBytes = Code == CL_SUCCESS ? Bytes : 0;
  return Code;
}

checker::LaunchWords Function::prepareChecks(const Dispatch &Work) {
  if (Checked)
    return checker::LaunchWords::of(
        Work.Shape.SharedBytes,
        checker::watchPointers(*Checked, Parameters.data()));
  checker::noteUncheckedLaunch(Facts, Work.Arguments);
  return {};
}

/// Launch is null if it was refused.
static void returnTicketAfter(cl_event Launch, uintptr_t Ticket) {
  auto Return = [](cl_event, cl_int, void *Held) {
    checker::returnTicket(reinterpret_cast<uintptr_t>(Held));
  };
  if (Launch)
    api(Launch).clSetEventCallback(Launch, CL_COMPLETE, Return,
                                   reinterpret_cast<void *>(Ticket));
  else
    checker::returnTicket(Ticket);
}

cl_int Function::enqueue(cl_command_queue Queue, const Dispatch &Work,
                         cl_event *Done) {
  const auto &[Grid, Block, SharedBytes] = Work.Shape;
  const size_t Local[] = {Block.X, Block.Y, Block.Z};
  const size_t Global[] = {Grid.X * Local[0], Grid.Y * Local[1],
                           Grid.Z * Local[2]};
  std::lock_guard Lock(Mutex);
  if (Owner.Support.stackDiffersFrom(Built.StackLimit)) {
    if (Status Outcome = Rebuild(Built); !Outcome.ok()) {
      Outcome.print();
      return CL_BUILD_PROGRAM_FAILURE;
    }
    LocalBytes = Exposed = 0;
    BlocksSeen.clear();
  }
  if (cl_int Code = setParameters(Queue, Work))
    return Code;
  const checker::LaunchWords Checks =
      checker::isOn() ? prepareChecks(Work) : checker::LaunchWords();
  // By the last of these a kernel knows that its launch is cooperative.
  const std::array<size_t, 3> Offset = {Checks.X, Checks.Y,
                                        Work.Attributes.Cooperative};
  const bool HasOffset = Offset != decltype(Offset)();
  const bool IsTracked = Built.MayReport && Owner.Support.beginReporter();
  const cl_int Code = api(Queue).clEnqueueNDRangeKernel(
      Queue, Built.Handle.get(), 3, HasOffset ? Offset.data() : nullptr, Global,
      Local, 0, nullptr, Done);
  if (Checks.ticket() != 0) [[unlikely]]
    returnTicketAfter(*Done, Checks.ticket());
  if (IsTracked)
    Owner.Support.endReporter(EventRef::share(*Done));
  if (Code != CL_SUCCESS)
    return Code;
  if (Staged)
    Staged->keepFor(EventRef::share(*Done));

  // A late compile that fails shows only in this command's own status.
  if (std::pair Form(Block, HasOffset);
      std::ranges::find(BlocksSeen, Form) == BlocksSeen.end()) {
    BlocksSeen.push_back(Form);
    Owner.watch(EventRef::share(*Done));
  }
  return CL_SUCCESS;
}

} // namespace hipshot::opencl
