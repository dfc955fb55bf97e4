// Clang's stub fills an array with pointers to its arguments, pops the launch
// configuration and calls hipLaunchKernel. This pass makes it store the
// arguments into one block, at fixed offsets, and call hipshotLaunch. Padding
// is zeroed, so that the runtime can compare blocks.

#include "Passes.h"
#include "host/Registration.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace hipshot;

#define DEBUG_TYPE "hipshot-stubs"

STATISTIC(NumStubs, "Number of launch stubs rewritten");

namespace {

/// The part of Clang's stub that follows its prologue.
struct StockLaunch {
  AllocaInst *PointerArray;
  CallInst *Call;
  /// Where the prologue left each argument, whatever the calling convention.
  SmallVector<Value *> Arguments;
};

} // namespace

static std::optional<StockLaunch> findStockLaunch(Function &Stub) {
  for (Instruction &I : instructions(Stub)) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call ||
        !Call->getCalledOperand()->getName().contains("hipLaunchKernel"))
      continue;
    // The array comes before the shared memory size and the stream.
    auto *Array = cast<AllocaInst>(Call->getArgOperand(Call->arg_size() - 3));
    StockLaunch Launch{Array, Call, {}};
    for (Instruction &Step :
         make_range(Array->getIterator(), Call->getIterator()))
      if (auto *Store = dyn_cast<StoreInst>(&Step))
        if (getUnderlyingObject(Store->getPointerOperand()) == Array)
          Launch.Arguments.push_back(Store->getValueOperand());
    return Launch;
  }
  return std::nullopt;
}

static Value *byteAt(IRBuilder<> &Builder, Value *Base, uint32_t Offset) {
  if (Offset == 0)
    return Base;
  return Builder.CreateConstInBoundsGEP1_64(Builder.getInt8Ty(), Base, Offset);
}

static void storeData(IRBuilder<> &Builder, Value *Block, ArgumentSlot Data,
                      Value *Argument, const ArgumentLayout &Layout) {
  Value *Target = byteAt(Builder, Block, Data.Offset);
  Align TargetAlign = commonAlignment(Align(BlockAlignment), Data.Offset);
  auto *Scalar = dyn_cast<AllocaInst>(Argument);
  if (Scalar && Scalar->getAllocatedType()->isSingleValueType() &&
      Scalar->getDataLayout().getTypeStoreSize(Scalar->getAllocatedType()) ==
          Layout.Slot.Size) {
    Builder.CreateAlignedStore(
        Builder.CreateAlignedLoad(Scalar->getAllocatedType(), Scalar,
                                  Scalar->getAlign()),
        Target, TargetAlign);
    return;
  }
  uint32_t Inner = Data.Offset - Layout.Slot.Offset;
  Builder.CreateMemCpy(Target, TargetAlign, byteAt(Builder, Argument, Inner),
                       commonAlignment(Align(Layout.Alignment), Inner),
                       Data.Size);
}

static Value *packBlock(IRBuilder<> &Builder, const KernelLayout &Layout,
                        ArrayRef<Value *> Arguments) {
  BasicBlock &Entry = Builder.GetInsertBlock()->getParent()->getEntryBlock();
  auto *Block = new AllocaInst(
      ArrayType::get(Builder.getInt8Ty(), Layout.blockSize()), /*AddrSpace=*/0,
      nullptr, Align(BlockAlignment), "block", Entry.begin());

  uint32_t Filled = 0;
  auto ZeroUpTo = [&](uint32_t End) {
    if (End > Filled)
      Builder.CreateMemSet(byteAt(Builder, Block, Filled), Builder.getInt8(0),
                           End - Filled,
                           commonAlignment(Block->getAlign(), Filled));
  };
  for (auto [Argument, Placed] : zip_equal(Arguments, Layout.Arguments)) {
    for (ArgumentSlot Data : Placed.Data) {
      ZeroUpTo(Data.Offset);
      storeData(Builder, Block, Data, Argument, Placed);
      Filled = Data.Offset + Data.Size;
    }
  }
  ZeroUpTo(Layout.blockSize());
  return Block;
}

static void eraseStockLaunch(const StockLaunch &Launch) {
  BasicBlock &Entry = Launch.Call->getFunction()->getEntryBlock();
  for (Instruction *I = Launch.Call; I != Launch.PointerArray;)
    std::exchange(I, I->getPrevNode())->eraseFromParent();
  Launch.PointerArray->eraseFromParent();
  for (Instruction &I : make_early_inc_range(Entry))
    if (isa<AllocaInst>(I) && I.use_empty() && !I.isUsedByMetadata())
      I.eraseFromParent();
}

static void rewriteStub(Function &Stub, const KernelLayout &Layout,
                        GlobalVariable &Descriptor) {
  std::optional<StockLaunch> Stock = findStockLaunch(Stub);
  if (!Stock || Stock->Arguments.size() != Layout.Arguments.size()) {
    Stub.getContext().emitError("hipshot: " + Stub.getName() +
                                " is not a stub of Clang's HIP launch API");
    return;
  }
  IRBuilder<> Builder(Stock->Call->getNextNode());
  FunctionCallee Launch = Stub.getParent()->getOrInsertFunction(
      "hipshotLaunch", Builder.getVoidTy(), Builder.getPtrTy(),
      Builder.getPtrTy());
  Builder
      .CreateCall(Launch,
                  {&Descriptor, packBlock(Builder, Layout, Stock->Arguments)})
      ->setDoesNotThrow();
  eraseStockLaunch(*Stock);
}

bool hipshot::rewriteLaunchStubs(Module &M, ModuleAnalysisManager &) {
  MapVector<Function *, KernelLayout> Layouts = takeAnnotatedLayouts(M);
  if (Layouts.empty() && !hasStockRegistration(M))
    return false;

  DenseMap<Function *, GlobalVariable *> Descriptors =
      rewriteRegistration(M, Layouts);
  for (auto &[Stub, Layout] : Layouts) {
    if (GlobalVariable *Descriptor = Descriptors.lookup(Stub)) {
      rewriteStub(*Stub, Layout, *Descriptor);
      ++NumStubs;
    }
  }
  eraseUnusedStockDeclarations(M);
  return true;
}

#undef DEBUG_TYPE
