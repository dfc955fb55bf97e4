#include "device/spirv/abi/check/Parameters.h"
#include "KernelLayout.h"
#include "abi/SpirvChecks.h"
#include "device/spirv/abi/check/Roots.h"

#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;

namespace hipshot::spirv {

static bool isRestricted(const Argument &Parameter) {
  return Parameter.getAttributes().hasAttribute(RestrictAttribute);
}

static std::optional<checker::PointerParameter> describePointer(Value &Root) {
  Value *Source = &Root;
  if (auto *Cast = dyn_cast<IntToPtrInst>(Source))
    Source = Cast->getOperand(0);
  int64_t Offset = 0;
  auto *Load = dyn_cast<LoadInst>(Source);
  if (Load)
    Source = GetPointerBaseWithConstantOffset(Load->getPointerOperand(), Offset,
                                              Load->getDataLayout());
  const auto *Parameter = dyn_cast<Argument>(Source);
  if (!Parameter || isKnownObject(*Parameter) != (Load != nullptr) ||
      !Parameter->getType()->isPointerTy() ||
      !Parameter->getAttributes().hasAttribute(OffsetAttribute) ||
      (Load &&
       (Offset < 0 || Offset + sizeof(uint64_t) > sizeOfObject(*Source))))
    return std::nullopt;
  return {{Parameter->getName().split('.').first.str(),
           static_cast<uint32_t>(getBlockOffset(*Parameter) + Offset),
           isRestricted(*Parameter)}};
}

DenseMap<Value *, uint64_t>
listPointerParameters(Function &Kernel, ArrayRef<MemoryUse> Uses,
                      std::vector<checker::PointerParameter> &Pointers) {
  DenseMap<Value *, uint64_t> Numbers;
  if (none_of(Kernel.args(), isRestricted))
    return Numbers;
  for (const MemoryUse &Each : Uses) {
    Value *Root = rootOf(Each.Pointer);
    const std::optional<checker::PointerParameter> Given =
        describePointer(*Root);
    if (!Given)
      continue;
    auto Listed = std::ranges::find(Pointers, Given->Offset,
                                    &checker::PointerParameter::Offset);
    if (Listed == Pointers.end())
      Listed = Pointers.insert(Listed, *Given);
    Listed->IsWritten |= (Each.Flags & checker::Access::Writes) != 0;
    Numbers[Root] = Listed - Pointers.begin() + 1;
  }
  return Numbers;
}

} // namespace hipshot::spirv
