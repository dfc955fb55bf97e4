#pragma once

#include "abi/SpirvLayout.h"
#include "backends/opencl/Function.h"
#include "backends/opencl/Programs.h"
#include "check/CheckedModule.h"

namespace hipshot::opencl {

class Module final : public BackendModule {
public:
  Module(Device &Owner, std::string_view Image) : Owner(Owner), Image(Image) {}
  ~Module() override;

  /// Allocates and initialises the module's variables.
  Status createSegment(const ImageFacts &Facts);

  Status findFunction(const std::string &Name, const KernelFacts &Facts,
                      std::unique_ptr<BackendFunction> &Result) override;
  Status findVariable(const std::string &Name, void *&Address,
                      size_t &Size) override;

private:
  Status linkChecks(size_t SegmentSize);
  Status linkServices();
  Status createKernel(const KernelEntries &Kernel, size_t Entry,
                      BuiltKernel &Result);

  Device &Owner;
  std::string_view Image;
  /// Guards the next two. A function may hold its own mutex first.
  std::mutex Mutex;
  /// Empty until a kernel is needed.
  std::optional<Programs> Built;
  std::optional<size_t> StackLimit;
  void *Allocation = nullptr;
  char *Segment = nullptr;
  std::vector<SpirvSegment::Symbol> Symbols;
  /// Null unless it was built with -fhipshot-check.
  std::unique_ptr<checker::CheckedModule> Checks;
};

} // namespace hipshot::opencl
