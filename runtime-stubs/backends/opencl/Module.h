#pragma once

#include "abi/SpirvLayout.h"
#include "backends/opencl/Device.h"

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
  Status linkServices();
  /// Waits until a kernel is needed, since it takes long.
  Status build();

  Device &Owner;
  std::string_view Image;
  ProgramRef Program;
  void *Allocation = nullptr;
  char *Segment = nullptr;
  std::vector<SpirvSegment::Symbol> Symbols;
};

} // namespace hipshot::opencl
