// NVPTX moves memcpy and memset at most 8 bytes at a time, and waits for each
// load before it starts the next, outside the read-only path. So assigning a
// struct would be slow. A short copy becomes the widest loads that its
// alignment allows and then the stores, as nvcc makes it.

#include "device/nvptx/Passes.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

#define DEBUG_TYPE "hipshot-widen-copies"

STATISTIC(NumWidened, "Number of copies widened");

static constexpr unsigned VectorBytes = 16, MaxBytes = 128, MaxParts = 32;

/// How many bytes each access can move, if Call is to be replaced.
static std::optional<Align> partSize(const MemIntrinsic &Call) {
  const auto *Length = dyn_cast<ConstantInt>(Call.getLength());
  if (Call.isVolatile() || !Length || Length->getZExtValue() > MaxBytes)
    return std::nullopt;
  Align Size =
      std::min(Call.getDestAlign().valueOrOne(),
               commonAlignment(Align(VectorBytes), Length->getZExtValue()));
  if (const auto *Copy = dyn_cast<MemTransferInst>(&Call))
    Size = std::min(Size, Copy->getSourceAlign().valueOrOne());
  else if (Size < VectorBytes ||
           !isa<ConstantInt>(cast<MemSetInst>(Call).getValue()))
    return std::nullopt;
  if (Length->getZExtValue() > MaxParts * Size.value())
    return std::nullopt;
  return Size;
}

static void widen(MemIntrinsic &Call, Align Size) {
  IRBuilder<> Builder(&Call);
  Type *Part = Builder.getIntNTy(Size.value() * 8);
  if (Size == VectorBytes)
    Part = FixedVectorType::get(Builder.getInt32Ty(), VectorBytes / 4);
  unsigned Count =
      cast<ConstantInt>(Call.getLength())->getZExtValue() / Size.value();

  // Every load comes first, since the ranges of a memmove may overlap.
  SmallVector<Value *> Values;
  for (unsigned Index = 0; Index < Count; ++Index) {
    if (auto *Copy = dyn_cast<MemTransferInst>(&Call)) {
      Values.push_back(Builder.CreateAlignedLoad(
          Part,
          Builder.CreateConstInBoundsGEP1_32(Part, Copy->getRawSource(), Index),
          Size));
    } else {
      auto *Byte = cast<ConstantInt>(cast<MemSetInst>(Call).getValue());
      Values.push_back(
          ConstantInt::get(Part, APInt::getSplat(32, Byte->getValue())));
    }
  }
  for (auto [Index, Stored] : enumerate(Values))
    Builder.CreateAlignedStore(
        Stored,
        Builder.CreateConstInBoundsGEP1_32(Part, Call.getRawDest(), Index),
        Size);
  Call.eraseFromParent();
}

bool hipshot::nvptx::widenCopies(Module &M, ModuleAnalysisManager &) {
  assert(M.getTargetTriple().isNVPTX() && "a pass of another target");
  bool Changed = false;
  for (Function &F : M) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      auto *Call = dyn_cast<MemIntrinsic>(&I);
      if (std::optional<Align> Size = Call ? partSize(*Call) : std::nullopt) {
        ++NumWidened;
        widen(*Call, *Size);
        Changed = true;
      }
    }
  }
  return Changed;
}

#undef DEBUG_TYPE
