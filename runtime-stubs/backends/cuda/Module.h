// Cubins and their kernels.
#pragma once

#include "backends/cuda/Driver.h"
#include "contract/Backend.h"

namespace hipshot::cuda {

class Function final : public BackendFunction {
public:
  Function(Context &Owner, FunctionHandle Handle)
      : Owner(Owner), Handle(Handle) {}

  FunctionHandle handle() const { return Handle; }

  Status describe(FunctionInfo &Info) override;
  Status allowDynamicShared(size_t Bytes) override;
  Status occupancy(int BlockThreads, size_t SharedBytes, int &Blocks) override;

private:
  Context &Owner;
  FunctionHandle Handle;
};

Status loadModule(Context &Owner, std::string_view Cubin,
                  std::unique_ptr<BackendModule> &Loaded);

} // namespace hipshot::cuda
