// LLVM's backend merges an integer cast with the cast that feeds it, and gives
// the merged instructions wrong types. So no such pair is left for it to find.
#include "device/spirv/Passes.h"
#include "device/spirv/legalize/Expand.h"

using namespace llvm;

static Value *mergeCastPair(IRBuilder<> &B, Instruction &Outer) {
  auto IsResize = IsaPred<TruncInst, ZExtInst, SExtInst>;
  if (!IsResize(Outer))
    return nullptr;
  Value *Middle = Outer.getOperand(0);
  Type *T = Outer.getType();
  if (isa<ConstantData>(Middle))
    return B.CreateIntCast(Middle, T, isa<SExtInst>(Outer));
  if (!IsResize(Middle))
    return nullptr;

  auto *Inner = cast<CastInst>(Middle);
  Value *Resized =
      B.CreateIntCast(Inner->getOperand(0), T, isa<SExtInst>(Inner));
  if (isa<TruncInst>(Outer) || isa<ZExtInst>(Inner))
    return Resized;
  unsigned Width = T->getIntegerBitWidth();
  unsigned Added = Width - Inner->getType()->getIntegerBitWidth();
  return isa<SExtInst>(Outer)
             ? B.CreateAShr(B.CreateShl(Resized, Added), Added)
             : B.CreateAnd(Resized, APInt::getAllOnes(Width).lshr(Added));
}

void hipshot::spirv::mergeCasts(Function &F) {
  while (expandEach(F, mergeCastPair)) {
  }
}
