// memcpy, memmove and memset become loads and stores: a few in a row when the
// length is small and fixed, and otherwise a loop.
#include "device/spirv/Passes.h"
#include "device/spirv/legalize/Expand.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LowerMemIntrinsics.h"

using namespace llvm;
using namespace hipshot::spirv;

namespace {

constexpr uint64_t MaxUnrolledBytes = 128;

/// As one wide integer, which the integer passes then cut up.
Value *unroll(IRBuilder<> &B, MemIntrinsic &Call, uint64_t Bytes) {
  if (Bytes == 0)
    return &Call;
  Type *T = B.getIntNTy(Bytes * 8);
  Value *Contents = nullptr;
  if (auto *Copy = dyn_cast<MemTransferInst>(&Call))
    Contents = B.CreateAlignedLoad(T, Copy->getRawSource(),
                                   Copy->getSourceAlign().valueOrOne(),
                                   Call.isVolatile());
  else
    Contents = B.CreateVectorSplat(Bytes, cast<MemSetInst>(Call).getValue());
  if (isa<Constant>(Contents))
    Contents = ConstantFoldConstant(
        ConstantExpr::getBitCast(cast<Constant>(Contents), T),
        Call.getDataLayout());
  return B.CreateAlignedStore(Contents, Call.getRawDest(),
                              Call.getDestAlign().valueOrOne(),
                              Call.isVolatile());
}

Value *expandMemoryCall(IRBuilder<> &B, Instruction &I) {
  if (auto *Pattern = dyn_cast<MemSetPatternInst>(&I)) {
    expandMemSetPatternAsLoop(Pattern);
    return &I;
  }
  auto *Call = dyn_cast<MemIntrinsic>(&I);
  if (!Call)
    return nullptr;
  if (auto *Length = dyn_cast<ConstantInt>(Call->getLength());
      Length && Length->getZExtValue() <= MaxUnrolledBytes)
    return unroll(B, *Call, Length->getZExtValue());

  TargetTransformInfo Target(I.getDataLayout());
  if (auto *Fill = dyn_cast<MemSetInst>(Call)) {
    expandMemSetAsLoop(Fill);
  } else if (auto *Copy = dyn_cast<MemCpyInst>(Call)) {
    expandMemCpyAsLoop(Copy, Target);
  } else {
    // The loop compares the two pointers, so they need one address space.
    auto *Move = cast<MemMoveInst>(Call);
    Type *Generic = B.getPtrTy(GenericSpace);
    auto *Comparable = cast<MemMoveInst>(B.CreateMemMove(
        B.CreateAddrSpaceCast(Move->getRawDest(), Generic),
        Move->getDestAlign(),
        B.CreateAddrSpaceCast(Move->getRawSource(), Generic),
        Move->getSourceAlign(), Move->getLength(), Move->isVolatile()));
    expandMemMoveAsLoop(Comparable, Target);
    Comparable->eraseFromParent();
  }
  return &I;
}

} // namespace

void hipshot::spirv::lowerMemoryCalls(Function &F) {
  expandEach(F, expandMemoryCall);
}
