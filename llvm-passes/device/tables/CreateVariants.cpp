// A table is memory that a kernel only reads, and never atomically. If nothing
// obstructs a kernel's tables, it gets a second entry point in which they are
// known not to change. That is only true if no written pointer overlaps them,
// which the runtime checks at each launch.

#include "Passes.h"
#include "device/ModuleFacts.h"
#include "device/Target.h"
#include "device/effects/Effects.h"
#include "device/tables/Marks.h"
#include "device/tables/Remarks.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Debug.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace hipshot;

#define DEBUG_TYPE "hipshot-tables"

STATISTIC(NumVariants, "Number of variants created");
STATISTIC(NumTables, "Number of tables marked");
STATISTIC(NumObstructed, "Number of kernels whose tables are obstructed");

static SmallBitVector readOnlyPointers(const PointerTrace &Trace,
                                       const KernelEffects &Effects) {
  SmallBitVector ReadOnly(Effects.Pointers.size());
  for (auto [Index, Use, Pointer] :
       enumerate(Effects.Pointers, Trace.layout().Pointers)) {
    if (Use.Atomic)
      remarkNotTable(Trace.kernel(), Pointer, *Use.Atomic,
                     "it is accessed atomically here");
    else if (Use.Read && Use.Write)
      remarkNotTable(Trace.kernel(), Pointer, *Use.Write, "it is written here");
    else
      ReadOnly[Index] = Use.Read;
  }
  return ReadOnly;
}

/// Those of ReadOnly that there is a parameter or a load to mark for. The rest
/// would only make the guard stricter.
static SmallBitVector markablePointers(const PointerTrace &Trace,
                                       const SmallBitVector &ReadOnly) {
  SmallBitVector Markable(ReadOnly.size());
  for (Argument &Parameter : Trace.kernel().args())
    Markable |= Trace.originsOf(&Parameter).Pointers & ReadOnly;
  for (LoadInst *Load : findTableLoads(Trace, ReadOnly))
    Markable |= Trace.originsOf(Load->getPointerOperand()).Pointers;
  return Markable;
}

/// Whether the general kernel already knows all that marking Tables would say.
static bool isAlreadyRestricted(const PointerTrace &Trace,
                                SmallBitVector Tables) {
  if (any_of(findTableLoads(Trace, Tables), [&](LoadInst *Load) {
        return Load->getFunction() != &Trace.kernel();
      }))
    return false;
  for (Argument &Parameter : Trace.kernel().args())
    if (Parameter.hasNoAliasAttr() && Parameter.onlyReadsMemory())
      Tables.reset(Trace.originsOf(&Parameter).Pointers);
  return Tables.none();
}

/// Copies the kernel, and the callees through which it reaches table loads.
static SmallVector<Function *> copyReaders(const PointerTrace &Trace,
                                           const SmallBitVector &Tables) {
  SetVector<Function *> Readers;
  Readers.insert(&Trace.kernel());
  for (LoadInst *Load : findTableLoads(Trace, Tables))
    Readers.insert(Load->getFunction());
  for (size_t Next = 1; Next < Readers.size(); ++Next)
    for (User *U : Readers[Next]->users())
      if (auto *Call = dyn_cast<CallBase>(U);
          Call && is_contained(Trace.functions(), Call->getFunction()))
        Readers.insert(Call->getFunction());

  MapVector<Function *, Function *> Copies;
  for (Function *Reader : Readers) {
    ValueToValueMapTy Unused;
    Function *Copy = Copies[Reader] = CloneFunction(Reader, Unused);
    // No user's name: two underscores in a row are reserved.
    Copy->setName(Reader->getName() + "__tables");
    Copy->addFnAttr(VariantAttribute);
    if (Reader != &Trace.kernel())
      Copy->setLinkage(GlobalValue::InternalLinkage);
  }
  for (Function *Copy : Copies.values())
    for (Instruction &I : instructions(*Copy))
      if (auto *Call = dyn_cast<CallBase>(&I))
        if (Function *Callee = Copies.lookup(Call->getCalledFunction()))
          Call->setCalledFunction(Callee);
  return to_vector(Copies.values());
}

/// Returns why no variant was made, or nothing.
static StringRef createVariant(Function &Kernel, KernelFacts &Facts,
                               PointerTraces &Traces,
                               FunctionAnalysisManager &Analyses,
                               FunctionPassManager &Simplify) {
  if (Kernel.hasOptNone())
    return "the kernel is not optimised";
  const PointerTrace &General = Traces.of(Kernel);
  KernelEffects Effects = findEffects(General, Analyses);
  if (Effects.Obstructed) {
    LLVM_DEBUG(dbgs() << Kernel.getName() << " is obstructed by"
                      << *Effects.Obstructed->At << '\n');
    ++NumObstructed;
    remarkObstacle(Kernel, *Effects.Obstructed->At, Effects.Obstructed->Reason);
    return Effects.Obstructed->Reason;
  }
  auto Needless = [&](StringRef Reason) {
    remarkNeedless(Kernel, Reason);
    return Reason;
  };
  SmallBitVector Tables =
      markablePointers(General, readOnlyPointers(General, Effects));
  if (Tables.none())
    return Needless("it has no pointer that it only reads");
  for (unsigned Table : Tables.set_bits())
    remarkTable(Kernel, General.layout().Pointers[Table]);
  if (isAlreadyRestricted(General, Tables) &&
      findDescriptorReads(General, Tables, Analyses).empty())
    return Needless("its tables are already __restrict__");

  SmallVector<Function *> Copies = copyReaders(General, Tables);
  assert(Copies.front()->hasKernelCallingConv() && "the kernel comes first");
  LLVM_DEBUG(dbgs() << Kernel.getName() << " has " << Tables.count()
                    << " tables, read in " << Copies.size() << " functions\n");
  ++NumVariants;
  NumTables += Tables.count();
  VariantFacts &Assumed = Facts.Variants.emplace_back();
  Assumed.Name = Copies.front()->getName();
  for (unsigned Table : Tables.set_bits())
    Assumed.Tables.push_back({General.layout().Pointers[Table].Offset});

  const PointerTrace &Variant = Traces.of(*Copies.front());
  markDescriptors(Variant, Tables, Assumed, Analyses);
  markTables(Variant, Tables);
  for (Function *Copy : reverse(Copies)) {
    Traces.forget(*Copy);
    Analyses.invalidate(*Copy, PreservedAnalyses::none());
    Simplify.run(*Copy, Analyses);
  }
  return "";
}

PreservedAnalyses hipshot::createTableVariants(Module &M,
                                               ModuleAnalysisManager &Analyses,
                                               FunctionPassManager &Simplify) {
  ImageFacts Facts = readFacts(M);
  for (KernelFacts &Kernel : Facts.Kernels)
    if (Kernel.Variants.empty())
      Kernel.NoVariantReason =
          createVariant(*M.getFunction(Kernel.Name), Kernel,
                        Analyses.getResult<PointerTraceAnalysis>(M),
                        functionAnalyses(M, Analyses), Simplify);
  writeFacts(M, Facts);
  return preserveOnlyTraces();
}

#undef DEBUG_TYPE
