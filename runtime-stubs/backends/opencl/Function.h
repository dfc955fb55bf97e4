#pragma once

#include "abi/SpirvLayout.h"
#include "backends/opencl/Device.h"

namespace hipshot::opencl {

class Function final : public BackendFunction {
public:
  Function(Device &Owner, KernelRef Kernel, SpirvEntry Entry, void *Segment)
      : Owner(Owner), Kernel(std::move(Kernel)), Entry(std::move(Entry)),
        Segment(Segment),
        Parameters(this->Entry.SegmentOffset + sizeof Segment) {}

  Status describe(FunctionInfo &Result) override;
  Status allowDynamicShared(size_t Bytes) override;
  Status occupancy(int BlockThreads, size_t SharedBytes, int &Blocks) override;

  cl_int enqueue(cl_command_queue Queue, const Dispatch &Work, cl_event *Done);

private:
  cl_int setParameters(const Dispatch &Work);
  size_t mostDynamicBytes() const;

  Device &Owner;
  const KernelRef Kernel;
  const SpirvEntry Entry;
  void *const Segment;

  /// A cl_kernel holds its arguments from when they are set to the enqueue.
  std::mutex Mutex;
  /// The argument block, and then Segment.
  std::vector<char> Parameters;
  size_t LocalBytes = 0;
  /// The driver may compile again for each size of block, with and without an
  /// offset.
  std::vector<std::pair<Dim3, bool>> BlocksSeen;
};

} // namespace hipshot::opencl
