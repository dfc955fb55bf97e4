#include "device/tables/Marks.h"

#include "device/tables/Restrict.h"

#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/MDBuilder.h"

using namespace llvm;
using namespace hipshot;

/// Beyond this a fixed offset is more likely an array index than a field.
static constexpr int64_t MaxDescriptorSize = 1024;

SmallVector<LoadInst *> hipshot::findTableLoads(const PointerTrace &Trace,
                                                const SmallBitVector &Tables) {
  SmallVector<LoadInst *> Loads;
  for (Function *F : Trace.functions())
    for (Instruction &I : instructions(*F))
      if (auto *Load = dyn_cast<LoadInst>(&I))
        if (Load->isSimple() &&
            Trace.originsOf(Load->getPointerOperand()).isOnlyBehind(Tables))
          Loads.push_back(Load);
  return Loads;
}

static void addScope(Instruction &I, unsigned Kind, MDNode *Scopes) {
  I.setMetadata(Kind, MDNode::concatenate(I.getMetadata(Kind), Scopes));
}

void hipshot::markTables(const PointerTrace &Variant,
                         const SmallBitVector &Tables) {
  for (Argument &Parameter : Variant.kernel().args()) {
    if (!Parameter.getType()->isPointerTy() ||
        !Variant.originsOf(&Parameter).isOnlyBehind(Tables))
      continue;
    Parameter.addAttr(Attribute::NoAlias);
    if (!Parameter.onlyReadsMemory())
      Parameter.addAttr(Attribute::ReadOnly);
  }

  LLVMContext &Context = Variant.kernel().getContext();
  MDBuilder Builder(Context);
  MDNode *Scopes = MDNode::get(
      Context, Builder.createAnonymousAliasScope(
                   Builder.createAnonymousAliasScopeDomain(), "tables"));
  SmallPtrSet<Function *, 4> Readers{&Variant.kernel()};
  for (LoadInst *Load : findTableLoads(Variant, Tables)) {
    Load->setMetadata(LLVMContext::MD_invariant_load, MDNode::get(Context, {}));
    addScope(*Load, LLVMContext::MD_alias_scope, Scopes);
    Readers.insert(Load->getFunction());
  }
  // Other callees are shared with the general kernel.
  for (Function *Reader : Readers) {
    for (Instruction &I : make_early_inc_range(instructions(*Reader))) {
      auto *Call = dyn_cast<CallBase>(&I);
      if (Call && isSharingMarker(*Call) &&
          Variant.originsOf(Call->getArgOperand(0)).isOnlyBehind(Tables))
        Call->eraseFromParent();
      else if (I.mayWriteToMemory())
        addScope(I, LLVMContext::MD_noalias, Scopes);
    }
  }
}

static TableFacts &factsOf(VariantFacts &Facts, const PointerLayout &Pointer) {
  return *std::ranges::lower_bound(Facts.Tables, Pointer.Offset, {},
                                   &TableFacts::Offset);
}

/// Whether Base is exactly a pointer that the host passed.
static bool isPassedPointer(const Value &Base) {
  const auto *Load = dyn_cast<LoadInst>(&Base);
  if (!Load)
    return isa<Argument>(Base);
  const auto *Aggregate = dyn_cast<Argument>(
      Load->getPointerOperand()->stripInBoundsConstantOffsets());
  return Aggregate && Aggregate->hasPointeeInMemoryValueAttr() &&
         Aggregate->onlyReadsMemory();
}

static void markDereferenceable(Value &Base, const TableFacts &Checked) {
  LLVMContext &Context = Base.getContext();
  if (auto *Parameter = dyn_cast<Argument>(&Base)) {
    Parameter->addAttr(Attribute::getWithDereferenceableBytes(
        Context, Checked.Dereferenceable));
    Parameter->addAttr(
        Attribute::getWithAlignment(Context, Align(Checked.Alignment)));
    return;
  }
  auto Number = [&](uint64_t Value) {
    return MDNode::get(Context, ConstantAsMetadata::get(ConstantInt::get(
                                    Type::getInt64Ty(Context), Value)));
  };
  auto &Load = cast<LoadInst>(Base);
  Load.setMetadata(LLVMContext::MD_dereferenceable,
                   Number(Checked.Dereferenceable));
  Load.setMetadata(LLVMContext::MD_align, Number(Checked.Alignment));
}

SmallVector<DescriptorRead>
hipshot::findDescriptorReads(const PointerTrace &Trace,
                             const SmallBitVector &Tables,
                             FunctionAnalysisManager &Analyses) {
  Function &Kernel = Trace.kernel();
  const DataLayout &DL = Kernel.getDataLayout();
  CycleInfo &Loops = Analyses.getResult<CycleAnalysis>(Kernel);
  SmallVector<DescriptorRead> Reads;
  for (LoadInst *Load : findTableLoads(Trace, Tables)) {
    if (Load->getFunction() != &Kernel || !Loops.getCycle(Load->getParent()))
      continue;
    APInt Offset(DL.getIndexTypeSizeInBits(Load->getPointerOperandType()), 0);
    Value *Base = Load->getPointerOperand()->stripAndAccumulateConstantOffsets(
        DL, Offset, /*AllowNonInbounds=*/false);
    if (isPassedPointer(*Base) && Offset.ult(MaxDescriptorSize))
      Reads.push_back({Load, Base, Offset.getZExtValue()});
  }
  return Reads;
}

void hipshot::markDescriptors(const PointerTrace &Variant,
                              const SmallBitVector &Tables, VariantFacts &Facts,
                              FunctionAnalysisManager &Analyses) {
  const DataLayout &DL = Variant.kernel().getDataLayout();
  MapVector<Value *, TableFacts *> Descriptors;
  for (auto [Load, Base, Offset] :
       findDescriptorReads(Variant, Tables, Analyses)) {
    unsigned Table = Variant.originsOf(Base).Pointers.find_first();
    TableFacts &Checked = factsOf(Facts, Variant.layout().Pointers[Table]);
    Checked.Dereferenceable = std::max<uint32_t>(
        Checked.Dereferenceable, Offset + DL.getTypeStoreSize(Load->getType()));
    Checked.Alignment = std::max<uint32_t>(
        Checked.Alignment, commonAlignment(Load->getAlign(), Offset).value());
    Descriptors[Base] = &Checked;
  }
  for (auto [Base, Checked] : Descriptors)
    markDereferenceable(*Base, *Checked);
}
