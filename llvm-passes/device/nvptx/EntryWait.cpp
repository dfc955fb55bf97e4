// On sm_90 and later the runtime may start a kernel before the one ahead of it
// has finished (programmatic dependent launch). So each kernel first waits for
// that one's completion and writes, and then lets the next one start. Both
// instructions do nothing in an ordinary launch.

#include "device/ModuleFacts.h"
#include "device/effects/Operations.h"
#include "device/nvptx/Passes.h"
#include "device/nvptx/Target.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Instrumentation.h"

using namespace llvm;
using namespace hipshot;

#define DEBUG_TYPE "hipshot-entry-wait"

STATISTIC(NumWaits, "Number of entry points given a wait");

/// Letting the next kernel start doubles what an H100 spends on starting each
/// block. A larger grid leaves it to its blocks' exits.
static constexpr uint32_t MaxEagerBlocks = 1024;

static bool isLiteral(const Value *Address) {
  const auto *Variable = dyn_cast<GlobalVariable>(getUnderlyingObject(Address));
  return Variable && Variable->isConstant() &&
         Variable->hasDefinitiveInitializer();
}

static bool mayLoadNonCoherently(const Instruction &I) {
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return Load->hasMetadata(LLVMContext::MD_invariant_load) &&
           !isLiteral(Load->getPointerOperand());
  // Such as ldu, or whatever inline assembly and indirect calls do.
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call && (classifyCall(*Call) == CallKind::Opaque ||
                  classifyCall(*Call) == CallKind::Fetch ||
                  (classifyCall(*Call) == CallKind::ThroughArguments &&
                   Call->onlyReadsMemory()));
}

/// ptxas may move ld.global.nc and ld.const above the wait.
static bool hasNonCoherentLoads(Function &Kernel, const KernelFacts &Facts,
                                const ImageFacts &Image) {
  return any_of(Kernel.args(),
                [](Argument &Parameter) {
                  return Parameter.hasNoAliasAttr() &&
                         Parameter.onlyReadsMemory();
                }) ||
         any_of(Facts.Variables,
                [&](const VariableUse &Use) {
                  return Kernel.getParent()
                      ->getNamedGlobal(Image.Variables[Use.Variable].Name)
                      ->isConstant();
                }) ||
         any_of(reachableFunctions(Kernel), [](Function *F) {
           return any_of(instructions(*F), mayLoadNonCoherently);
         });
}

/// Every thread pays for this, so it is left to wrap: either answer is correct.
static Value *blockCount(IRBuilder<> &Builder) {
  Value *Count =
      Builder.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_nctaid_x, {});
  for (Intrinsic::ID Extent : {Intrinsic::nvvm_read_ptx_sreg_nctaid_y,
                               Intrinsic::nvvm_read_ptx_sreg_nctaid_z})
    Count = Builder.CreateMul(Count, Builder.CreateIntrinsic(Extent, {}));
  return Count;
}

static void insertWait(Function &Kernel) {
  ++NumWaits;
  BasicBlock &Entry = Kernel.getEntryBlock();
  BasicBlock::iterator Start = PrepareToSplitEntryBlock(Entry, Entry.begin());
  IRBuilder<> Builder(&Entry, Start);
  Builder.CreateIntrinsic(Intrinsic::nvvm_griddepcontrol_wait, {});
  // ptxas keeps a comparison with zero in uniform registers, which are quicker
  // to load.
  Value *IsSmall = Builder.CreateIsNotNeg(
      Builder.CreateSub(Builder.getInt32(MaxEagerBlocks), blockCount(Builder)));
  Builder.SetInsertPoint(
      SplitBlockAndInsertIfThen(IsSmall, Start, /*Unreachable=*/false));
  Builder.CreateIntrinsic(Intrinsic::nvvm_griddepcontrol_launch_dependents, {});
}

bool hipshot::nvptx::insertEntryWaits(Module &M, ModuleAnalysisManager &) {
  assert(M.getTargetTriple().isNVPTX() && "a pass of another target");
  ImageFacts Facts = readFacts(M);
  for (KernelFacts &Kernel : Facts.Kernels) {
    Function &General = *M.getFunction(Kernel.Name);
    if (Kernel.WaitsAtEntry || processorNumber(General) < 90)
      continue;
    Kernel.NonCoherentLoads = hasNonCoherentLoads(General, Kernel, Facts);
    insertWait(General);
    for (const VariantFacts &Variant : Kernel.Variants)
      insertWait(*M.getFunction(Variant.Name));
    Kernel.WaitsAtEntry = true;
  }
  writeFacts(M, Facts);
  return true;
}

#undef DEBUG_TYPE
