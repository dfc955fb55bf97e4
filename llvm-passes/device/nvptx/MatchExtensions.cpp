// LLVM widens an index with `zext` where it knows the sign, and with `sext`
// elsewhere, at times within one unrolled loop. ptxas then sees two unrelated
// addresses for A[I] and A[I + 1], and no load passes an earlier store. So an
// index that is widened both ways is widened with `sext` alone.

#include "device/nvptx/Passes.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

#define DEBUG_TYPE "hipshot-match-extensions"

STATISTIC(NumMatched, "Number of zero extensions made sign extensions");

/// The back end moves such a constant into the address's offset.
static const Value *withoutOffset(const Instruction &Extension) {
  using namespace PatternMatch;
  Value *Index = Extension.getOperand(0), *Base = nullptr;
  return match(Index, m_NSWAddLike(m_Value(Base), m_ConstantInt())) ? Base
                                                                    : Index;
}

static bool matchExtensionsOf(Function &F) {
  SmallPtrSet<const Value *, 16> Signed;
  for (const Instruction &I : instructions(F))
    if (isa<SExtInst>(I))
      Signed.insert(withoutOffset(I));

  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!isa<ZExtInst>(I) || !I.hasNonNeg() ||
        !Signed.contains(withoutOffset(I)))
      continue;
    ReplaceInstWithInst(&I, new SExtInst(I.getOperand(0), I.getType()));
    ++NumMatched;
    Changed = true;
  }
  return Changed;
}

bool hipshot::nvptx::matchExtensions(Module &M, ModuleAnalysisManager &) {
  assert(M.getTargetTriple().isNVPTX() && "a pass of another target");
  bool Changed = false;
  for (Function &F : M)
    Changed |= matchExtensionsOf(F);
  return Changed;
}

#undef DEBUG_TYPE
