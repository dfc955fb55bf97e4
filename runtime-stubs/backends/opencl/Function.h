#pragma once

#include "abi/SpirvLayout.h"
#include "backends/opencl/Device.h"

#include <functional>

namespace hipshot::opencl {

struct BuiltKernel {
  KernelRef Handle;
  /// The hipLimitStackSize that it was built for, if its module recurses.
  std::optional<size_t> StackLimit;
};

class Function final : public BackendFunction {
public:
  using Builder = std::function<Status(BuiltKernel &)>;

  Function(Device &Owner, BuiltKernel Built, SpirvEntry Entry, void *Segment,
           Builder Rebuild)
      : Owner(Owner), Entry(std::move(Entry)), Segment(Segment),
        Rebuild(std::move(Rebuild)), Built(std::move(Built)),
        Parameters(this->Entry.SegmentOffset + sizeof Segment) {}

  Status describe(FunctionInfo &Result) override;
  Status allowDynamicShared(size_t Bytes) override;
  Status occupancy(int BlockThreads, size_t SharedBytes, int &Blocks) override;

  cl_int enqueue(cl_command_queue Queue, const Dispatch &Work, cl_event *Done);

private:
  cl_int setParameters(const Dispatch &Work);
  size_t mostDynamicBytes() const;

  Device &Owner;
  const SpirvEntry Entry;
  void *const Segment;
  const Builder Rebuild;

  /// A cl_kernel holds its arguments from when they are set to the enqueue.
  std::mutex Mutex;
  BuiltKernel Built;
  /// The argument block, and then Segment.
  std::vector<char> Parameters;
  size_t LocalBytes = 0;
  /// The driver may compile again for each size of block, with and without an
  /// offset.
  std::vector<std::pair<Dim3, bool>> BlocksSeen;
};

} // namespace hipshot::opencl
