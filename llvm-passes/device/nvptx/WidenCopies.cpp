// NVPTX moves memcpy and memset 8 bytes at a time, so assigning a float4 would
// take two half-used transactions. A short one that is aligned to 16 bytes
// becomes vector loads and stores, as nvcc makes it.

#include "Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

static constexpr unsigned VectorBytes = 16, MaxBytes = 128;

static bool canWiden(const MemIntrinsic &Call) {
  const auto *Length = dyn_cast<ConstantInt>(Call.getLength());
  if (Call.isVolatile() || !Length || Length->getZExtValue() > MaxBytes ||
      Length->getZExtValue() % VectorBytes != 0 ||
      Call.getDestAlign().valueOrOne() < VectorBytes)
    return false;
  const auto *Copy = dyn_cast<MemTransferInst>(&Call);
  return Copy ? Copy->getSourceAlign().valueOrOne() >= VectorBytes
              : isa<ConstantInt>(cast<MemSetInst>(Call).getValue());
}

static void widen(MemIntrinsic &Call) {
  IRBuilder<> Builder(&Call);
  auto *Vector = FixedVectorType::get(Builder.getInt32Ty(), VectorBytes / 4);
  unsigned Count =
      cast<ConstantInt>(Call.getLength())->getZExtValue() / VectorBytes;

  // Every load comes first, since the ranges of a memmove may overlap.
  SmallVector<Value *> Values;
  for (unsigned Index = 0; Index < Count; ++Index) {
    if (auto *Copy = dyn_cast<MemTransferInst>(&Call)) {
      Values.push_back(
          Builder.CreateAlignedLoad(Vector,
                                    Builder.CreateConstInBoundsGEP1_32(
                                        Vector, Copy->getRawSource(), Index),
                                    Align(VectorBytes)));
    } else {
      auto *Byte = cast<ConstantInt>(cast<MemSetInst>(Call).getValue());
      Values.push_back(
          ConstantInt::get(Vector, APInt::getSplat(32, Byte->getValue())));
    }
  }
  for (auto [Index, Part] : enumerate(Values))
    Builder.CreateAlignedStore(
        Part,
        Builder.CreateConstInBoundsGEP1_32(Vector, Call.getRawDest(), Index),
        Align(VectorBytes));
  Call.eraseFromParent();
}

bool hipshot::widenCopies(Module &M, ModuleAnalysisManager &) {
  if (!M.getTargetTriple().isNVPTX())
    return false;
  bool Changed = false;
  for (Function &F : M) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (auto *Call = dyn_cast<MemIntrinsic>(&I); Call && canWiden(*Call)) {
        widen(*Call);
        Changed = true;
      }
    }
  }
  return Changed;
}
