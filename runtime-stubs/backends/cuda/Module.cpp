#include "backends/cuda/Module.h"

#include "contract/Transfer.h"

namespace hipshot::cuda {

namespace {

class Module final : public BackendModule {
public:
  Module(Context &Owner, ModuleHandle Handle) : Owner(Owner), Handle(Handle) {}
  ~Module() override { (void)Owner.call(cuModuleUnload, Handle); }

  Status findFunction(const std::string &Name, const KernelFacts &Facts,
                      std::unique_ptr<BackendFunction> &Found) override {
    FunctionHandle Entry = nullptr;
    HIPSHOT_TRY(Owner.call(cuModuleGetFunction, &Entry, Handle, Name.c_str()));
    if (!Facts.Observable && Facts.Name != TransferKernelName)
      Owner.polling().setUp();
    Found = std::make_unique<Function>(Owner, Entry, Facts);
    return Facts.AppendedSharedBytes ? Found->allowDynamicShared(0) : Status();
  }

  Status findVariable(const std::string &Name, void *&Address,
                      size_t &Size) override {
    return Owner.call(cuModuleGetGlobal, &Address, &Size, Handle, Name.c_str());
  }

private:
  Context &Owner;
  ModuleHandle Handle;
};

} // namespace

Status Function::describe(FunctionInfo &Info) {
  Status Outcome;
  auto Get = [&](int Attribute) {
    int Value = 0;
    if (Outcome.ok())
      Outcome = Owner.call(cuFuncGetAttribute, &Value, Attribute, Handle);
    return Value;
  };
  Info.MaxBlockThreads = Get(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
  Info.Registers = Get(CU_FUNC_ATTRIBUTE_NUM_REGS);
  Info.StaticSharedBytes =
      Get(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES) + AppendedBytes;
  Info.MaxDynamicSharedBytes =
      Get(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES) - AppendedBytes;
  Info.ConstantBytes = Get(CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES);
  Info.LocalBytes = Get(CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES);
  return Outcome;
}

Status Function::allowDynamicShared(size_t Bytes) {
  return Owner.call(cuFuncSetAttribute, Handle,
                    CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                    withAppended(Bytes));
}

Status Function::occupancy(int BlockThreads, size_t SharedBytes, int &Blocks) {
  return Owner.call(cuOccupancyMaxActiveBlocksPerMultiprocessor, &Blocks,
                    Handle, BlockThreads, withAppended(SharedBytes));
}

Status loadModule(Context &Owner, std::string_view Cubin,
                  std::unique_ptr<BackendModule> &Loaded) {
  ModuleHandle Handle = nullptr;
  HIPSHOT_TRY(Owner.call(cuModuleLoadData, &Handle, &Cubin.front()));
  Loaded = std::make_unique<Module>(Owner, Handle);
  return {};
}

} // namespace hipshot::cuda
