// LLVM's uniformity analysis does the work. It is told where lanes begin to
// differ, which SPIR-V's back end does not say.

#include "device/wave/LaneValues.h"

#include "device/Target.h"
#include "device/wave/Model.h"

#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/TargetTransformInfoImpl.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PassInstrumentation.h"

using namespace llvm;
using namespace hipshot::wave;

static bool lanesReadAlike(const LoadInst &Load, Loads Trust) {
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(Load.getPointerOperand(), Objects, nullptr,
                       /*MaxLookup=*/0);
  // A pointer that is itself uniform leads to no thread's own memory.
  return Load.isSimple() &&
         (Trust == Loads::Agree || all_of(Objects, [](const Value *Object) {
            const auto *Variable = dyn_cast<GlobalVariable>(Object);
            const auto *Parameter = dyn_cast<Argument>(Object);
            return (Variable && Variable->isConstant()) ||
                   (Parameter && Parameter->hasByValAttr());
          }));
}

/// A thread may change its own copy of an argument.
static bool isOnlyRead(const Value &Address) {
  return all_of(Address.uses(), [](const Use &U) {
    const auto *Copy = dyn_cast<MemTransferInst>(U.getUser());
    if (isa<GetElementPtrInst, AddrSpaceCastInst>(U.getUser()))
      return isOnlyRead(*U.getUser());
    return isa<LoadInst>(U.getUser()) ||
           (Copy && &U == &Copy->getRawSourceUse());
  });
}

static InstructionUniformity uniformityOf(const Value &V, Loads Trust) {
  using enum InstructionUniformity;
  if (const auto *Parameter = dyn_cast<Argument>(&V))
    return Parameter->getParent()->hasKernelCallingConv() &&
                   (!Parameter->hasByValAttr() || isOnlyRead(V))
               ? Default
               : NeverUniform;
  if (const auto *Load = dyn_cast<LoadInst>(&V))
    return lanesReadAlike(*Load, Trust) ? Default : NeverUniform;
  const auto *Call = dyn_cast<CallBase>(&V);
  if (!Call)
    return isa<AllocaInst, AtomicRMWInst, AtomicCmpXchgInst>(V) ? NeverUniform
                                                                : Default;
  Role::Kinds Kind = roleOf(*Call).Kind;
  if (Kind == Role::BlockSize || Kind == Role::BlockValue ||
      Kind == Role::BlockBarrier)
    return AlwaysUniform;
  return isa<IntrinsicInst>(Call) && Call->doesNotAccessMemory() &&
                 !Call->getCalledFunction()->isTargetIntrinsic()
             ? Default
             : NeverUniform;
}

namespace {

class LaneSources : public TargetTransformInfoImplCRTPBase<LaneSources> {
public:
  LaneSources(const DataLayout &DL, Loads Trust)
      : TargetTransformInfoImplCRTPBase(DL), Trust(Trust) {}

  bool hasBranchDivergence(const Function *) const override { return true; }
  InstructionUniformity
  getInstructionUniformity(const Value *V) const override {
    return uniformityOf(*V, Trust);
  }

private:
  Loads Trust;
};

} // namespace

DenseSet<const Value *> hipshot::wave::findDivergent(Function &F, Loads Trust) {
  FunctionAnalysisManager Analyses;
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.registerPass([] { return DominatorTreeAnalysis(); });
  Analyses.registerPass([] { return CycleAnalysis(); });
  Analyses.registerPass([] { return UniformityInfoAnalysis(); });
  Analyses.registerPass([&] {
    return TargetIRAnalysis([&](const Function &) {
      return TargetTransformInfo(
          std::make_unique<LaneSources>(F.getDataLayout(), Trust));
    });
  });

  UniformityInfo &Uniformity = Analyses.getResult<UniformityInfoAnalysis>(F);
  DenseSet<const Value *> Divergent;
  for (const Value &Parameter : F.args())
    if (Uniformity.isDivergent(&Parameter))
      Divergent.insert(&Parameter);
  for (const Instruction &I : instructions(F))
    if (Uniformity.isDivergent(&I))
      Divergent.insert(&I);
  return Divergent;
}
