// Cubins and their kernels.
#pragma once

#include "abi/ImageFacts.h"
#include "backends/cuda/Driver.h"
#include "contract/Backend.h"

namespace hipshot::cuda {

class Function final : public BackendFunction {
public:
  Function(Context &Owner, FunctionHandle Handle, const KernelFacts &Facts)
      : Owner(Owner), Handle(Handle), AppendedBytes(Facts.AppendedSharedBytes),
        MayPrint(Facts.Observable) {}

  FunctionHandle handle() const { return Handle; }
  bool mayPrint() const { return MayPrint; }
  /// The dynamic shared memory to ask for when the program asks for Bytes.
  size_t withAppended(size_t Bytes) const {
    size_t Padding = AppendedBytes ? -Bytes % AppendedSharedAlignment : 0;
    return Bytes + Padding + AppendedBytes;
  }

  Status describe(FunctionInfo &Info) override;
  Status allowDynamicShared(size_t Bytes) override;
  Status occupancy(int BlockThreads, size_t SharedBytes, int &Blocks) override;

private:
  Context &Owner;
  FunctionHandle Handle;
  uint32_t AppendedBytes;
  bool MayPrint;
};

Status loadModule(Context &Owner, std::string_view Cubin,
                  std::unique_ptr<BackendModule> &Loaded);

} // namespace hipshot::cuda
