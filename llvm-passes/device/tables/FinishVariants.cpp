// Runs once optimisation is over. A variant that would compile to the general
// kernel's code is dropped. In the others, table loads that the optimiser moved
// or made are marked for the back end again.

#include "Passes.h"
#include "device/ModuleFacts.h"
#include "device/effects/Effects.h"
#include "device/effects/Operations.h"
#include "device/tables/Marks.h"
#include "device/tables/Remarks.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Debug.h"

using namespace llvm;
using namespace hipshot;

#define DEBUG_TYPE "hipshot-finish-tables"

STATISTIC(NumDropped, "Number of variants dropped");
STATISTIC(NumInvariant, "Number of table loads marked for the back end");

using Counterparts = DenseMap<const Value *, const Value *>;

/// Pairs off the values of two functions, if they have the same shape.
static bool pairOff(const Function &A, const Function &B, Counterparts &Pairs) {
  if (A.size() != B.size() || A.arg_size() != B.arg_size())
    return false;
  Pairs[&A] = &B;
  for (auto [First, Second] : zip(A.args(), B.args()))
    Pairs[&First] = &Second;
  for (auto [FirstBlock, SecondBlock] : zip(A, B)) {
    if (FirstBlock.size() != SecondBlock.size())
      return false;
    Pairs[&FirstBlock] = &SecondBlock;
    for (auto [First, Second] : zip(FirstBlock, SecondBlock))
      Pairs[&First] = &Second;
  }
  return true;
}

static bool isSameStep(const Instruction &A, const Instruction &B,
                       const Counterparts &Pairs) {
  auto Corresponds = [&](const Value *First, const Value *Second) {
    return Pairs.lookup_or(First, First) == Second ||
           isa<MetadataAsValue>(First);
  };
  const auto *Phi = dyn_cast<PHINode>(&A);
  return A.isSameOperationAs(&B, Instruction::CompareUsingIntersectedAttrs) &&
         llvm::equal(A.operands(), B.operands(), Corresponds) &&
         (!Phi ||
          llvm::equal(Phi->blocks(), cast<PHINode>(B).blocks(), Corresponds));
}

/// Ignores attributes and metadata.
static bool haveSameInstructions(Function &General, Function &Variant) {
  SetVector<Function *> First = reachableFunctions(General),
                        Second = reachableFunctions(Variant);
  Counterparts Pairs;
  return llvm::equal(First, Second,
                     [&](Function *A, Function *B) {
                       return pairOff(*A, *B, Pairs);
                     }) &&
         llvm::equal(First, Second, [&](Function *A, Function *B) {
           return llvm::equal(instructions(*A), instructions(*B),
                              [&](Instruction &I, Instruction &J) {
                                return isSameStep(I, J, Pairs);
                              });
         });
}

static bool isGlobalWrite(Instruction &I, const PointerTrace &Trace) {
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return Trace.originsOf(Store->getPointerOperand()).mayBeGlobal();
  auto *Call = dyn_cast<CallBase>(&I);
  return I.mayWriteToMemory() && acquiredOrdering(I) != Ordering::WithinBlock &&
         (!Call || classifyCall(*Call) != CallKind::Inert);
}

/// A load can be scheduled above a write in its own block. One that all lanes
/// share becomes a scalar load if no earlier write may change it.
static bool gainsFromPassingWrites(const PointerTrace &Variant,
                                   ArrayRef<LoadInst *> Loads,
                                   FunctionAnalysisManager &Analyses) {
  Function &Kernel = Variant.kernel();
  DenseMap<BasicBlock *, Instruction *> FirstWrite;
  SetVector<BasicBlock *> AfterWrite;
  for (Instruction &I : instructions(Kernel))
    if (isGlobalWrite(I, Variant) &&
        FirstWrite.try_emplace(I.getParent(), &I).second)
      AfterWrite.insert_range(successors(I.getParent()));
  for (size_t Next = 0; Next < AfterWrite.size(); ++Next)
    AfterWrite.insert_range(successors(AfterWrite[Next]));

  return any_of(Loads, [&](LoadInst *Load) {
    Instruction *Write = FirstWrite.lookup(Load->getParent());
    return Load->getFunction() != &Kernel ||
           (Write && Write->comesBefore(Load)) ||
           (AfterWrite.contains(Load->getParent()) &&
            Analyses.getResult<UniformityInfoAnalysis>(Kernel).isUniform(
                Load->getPointerOperand()));
  });
}

static bool marksChangeCode(Function &General, const PointerTrace &Variant,
                            ArrayRef<LoadInst *> Loads,
                            FunctionAnalysisManager &Analyses) {
  MarkEffect Effect = findTarget(*General.getParent())->Marks;
  if (!llvm::equal(General.args(), Variant.kernel().args(),
                   [](Argument &A, Argument &B) {
                     return A.hasNoAliasAttr() == B.hasNoAliasAttr();
                   }) &&
      Effect == MarkEffect::OnParameters)
    return true;
  if (Effect == MarkEffect::AfterWrites)
    return gainsFromPassingWrites(Variant, Loads, Analyses);
  return Effect == MarkEffect::Always && !Loads.empty();
}

static void markForBackEnd(LoadInst &Load, FunctionAnalysisManager &Analyses) {
  ++NumInvariant;
  Load.setMetadata(LLVMContext::MD_invariant_load,
                   MDNode::get(Load.getContext(), {}));
  // In a callee the back end cannot tell that a table is in global memory.
  Function &F = *Load.getFunction();
  if (!F.hasKernelCallingConv() &&
      Load.getPointerAddressSpace() ==
          Analyses.getResult<TargetIRAnalysis>(F).getFlatAddressSpace()) {
    IRBuilder<> Builder(&Load);
    Load.setOperand(LoadInst::getPointerOperandIndex(),
                    Builder.CreateAddrSpaceCast(Load.getPointerOperand(),
                                                Builder.getPtrTy(GlobalSpace)));
  }
}

static SmallBitVector tablesOf(const VariantFacts &Facts,
                               const KernelLayout &Layout) {
  SmallBitVector Tables(Layout.Pointers.size());
  for (const TableFacts &Table : Facts.Tables)
    Tables[std::ranges::lower_bound(Layout.Pointers, Table.Offset, {},
                                    &PointerLayout::Offset) -
           Layout.Pointers.begin()] = true;
  return Tables;
}

static void dropVariant(Function &General, Function &Variant,
                        KernelFacts &Facts, PointerTraces &Traces,
                        FunctionAnalysisManager &Analyses) {
  assert(Variant.use_empty() && "only the runtime names a variant");
  LLVM_DEBUG(dbgs() << "dropping " << Variant.getName() << '\n');
  ++NumDropped;
  Facts.NoVariantReason = "it would compile to the same code";
  remarkNeedless(General, Facts.NoVariantReason);
  Traces.forget(Variant);
  Analyses.clear(Variant, Variant.getName());
  Variant.eraseFromParent();
}

/// Returns whether the variant remains.
static bool finish(Module &M, KernelFacts &Facts, const VariantFacts &Assumed,
                   PointerTraces &Traces, FunctionAnalysisManager &Analyses) {
  Function &General = *M.getFunction(Facts.Name);
  const PointerTrace &Variant = Traces.of(*M.getFunction(Assumed.Name));
  SmallVector<LoadInst *> Loads =
      findTableLoads(Variant, tablesOf(Assumed, Variant.layout()));
  if (Assumed.Launch.isAny() &&
      haveSameInstructions(General, Variant.kernel()) &&
      !marksChangeCode(General, Variant, Loads, Analyses)) {
    dropVariant(General, Variant.kernel(), Facts, Traces, Analyses);
    return false;
  }
  SmallPtrSet<Function *, 4> Marked;
  for (LoadInst *Load : Loads)
    if (Load->getFunction()->hasFnAttribute(VariantAttribute)) {
      markForBackEnd(*Load, Analyses);
      Marked.insert(Load->getFunction());
    }
  for (Function *F : Marked)
    Traces.forget(*F);
  return true;
}

bool hipshot::finishTableVariants(Module &M, ModuleAnalysisManager &Analyses) {
  ImageFacts Facts = readFacts(M);
  for (KernelFacts &Kernel : Facts.Kernels) {
    // The plain variant is compared before the callees that it shares change.
    for (size_t Index : reverse(seq(Kernel.Variants.size())))
      if (!Kernel.Variants[Index].Tables.empty() &&
          !finish(M, Kernel, Kernel.Variants[Index],
                  Analyses.getResult<PointerTraceAnalysis>(M),
                  functionAnalyses(M, Analyses)))
        Kernel.Variants.erase(Kernel.Variants.begin() + Index);
  }
  writeFacts(M, Facts);
  return true;
}

#undef DEBUG_TYPE
