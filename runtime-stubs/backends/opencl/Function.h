#pragma once

#include "abi/SpirvLayout.h"
#include "backends/opencl/Device.h"
#include "backends/opencl/StagedBlocks.h"
#include "check/Launches.h"

#include <functional>

namespace hipshot::opencl {

struct BuiltKernel {
  KernelRef Handle;
  /// The hipLimitStackSize that it was built for, if its module recurses.
  std::optional<size_t> StackLimit;
  /// Its module may print or fail.
  bool MayReport = false;
  bool TakesBlockInMemory = false;
};

class Function final : public BackendFunction {
public:
  using Builder = std::function<Status(BuiltKernel &)>;

  Function(Device &Owner, BuiltKernel Built, SpirvEntry Entry, void *Segment,
           Builder Rebuild, const KernelFacts &Facts,
           const checker::CheckedKernel *Checked)
      : Owner(Owner), Entry(std::move(Entry)), Segment(Segment),
        Rebuild(std::move(Rebuild)), Facts(Facts), Checked(Checked),
        Built(std::move(Built)),
        Parameters(this->Entry.SegmentOffset + sizeof Segment) {
    if (this->Built.TakesBlockInMemory)
      Staged.emplace(*Owner.Storage, Owner.Access);
  }

  Status describe(FunctionInfo &Result) override;
  Status allowDynamicShared(size_t Bytes) override;
  Status occupancy(int BlockThreads, size_t SharedBytes, int &Blocks) override;

  cl_int enqueue(cl_command_queue Queue, const Dispatch &Work, cl_event *Done);

private:
  cl_int setBlock(cl_command_queue Queue, const Dispatch &Work);
  cl_int setParameters(cl_command_queue Queue, const Dispatch &Work);
  checker::LaunchWords prepareChecks(const Dispatch &Work);
  size_t mostSharedBytes() const;
  size_t mostDynamicBytes() const;

  Device &Owner;
  const SpirvEntry Entry;
  void *const Segment;
  const Builder Rebuild;
  const KernelFacts &Facts;
  /// Null unless it was built with -fhipshot-check.
  const checker::CheckedKernel *const Checked;

  /// A cl_kernel holds its arguments from when they are set to the enqueue.
  std::mutex Mutex;
  BuiltKernel Built;
  /// The argument block, and then Segment.
  std::vector<char> Parameters;
  std::optional<StagedBlocks> Staged;
  /// See Memory::expose.
  uint64_t Exposed = 0;
  size_t LocalBytes = 0;
  /// The driver may compile again for each size of block, with and without an
  /// offset.
  std::vector<std::pair<Dim3, bool>> BlocksSeen;
};

} // namespace hipshot::opencl
