// Attributes every access of a kernel to a pointer in its block or to a device
// variable. Two things obstruct all tables: a write that cannot be attributed,
// and any sign that the kernel may be waiting for a writer outside its block.

#include "device/effects/Effects.h"

#include "device/effects/Operations.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/ModRef.h"

using namespace llvm;
using namespace hipshot;

namespace {

class EffectCollector {
public:
  explicit EffectCollector(const PointerTrace &Trace) : Trace(Trace) {
    Effects.Pointers.resize(Trace.layout().Pointers.size());
  }

  void visit(Instruction &I);
  void noteWait(Instruction &I, StringRef Reason) {
    Effects.Observable = true;
    obstruct(I, Reason);
  }

  KernelEffects Effects;

private:
  void visitCall(CallBase &Call);
  void access(Instruction &I, Value *Address, ModRefInfo How, bool IsAtomic);
  void noteUnknownWrite(Instruction &I, StringRef Reason) {
    // The write may also replace pointers that were taken to be known.
    Effects.UnknownWrites = Effects.UnknownReads = true;
    obstruct(I, Reason);
  }
  void obstruct(Instruction &I, StringRef Reason) {
    if (!Effects.Obstructed)
      Effects.Obstructed = {&I, Reason};
  }

  const PointerTrace &Trace;
};

} // namespace

void EffectCollector::access(Instruction &I, Value *Address, ModRefInfo How,
                             bool IsAtomic) {
  Origins Accessed = Trace.originsOf(Address);
  auto Note = [&](MemoryUse &Use) {
    Use.Read |= isRefSet(How);
    if (isModSet(How) && !Use.Write)
      Use.Write = &I;
    if (IsAtomic && !Use.Atomic)
      Use.Atomic = &I;
  };
  for (unsigned Pointer : Accessed.Pointers.set_bits())
    Note(Effects.Pointers[Pointer]);
  for (GlobalVariable *Variable : Accessed.Variables)
    Note(Effects.Variables[Variable]);

  Effects.Signals |= IsAtomic && isModSet(How) && Accessed.mayBeGlobal();
  Effects.UnknownReads |= Accessed.Unknown && isRefSet(How);
  if (Accessed.Unknown && isModSet(How))
    noteUnknownWrite(I, "a write goes through a pointer that cannot be traced "
                        "to an argument");
  if (I.isVolatile() && Accessed.mayBeGlobal())
    noteWait(I, "a volatile access to global memory may wait for a writer");
}

void EffectCollector::visitCall(CallBase &Call) {
  switch (classifyCall(Call)) {
  case CallKind::Opaque:
    Effects.Observable = true;
    noteUnknownWrite(Call, Call.isInlineAsm()
                               ? "inline assembly may write anywhere"
                               : "pointers may escape into a call whose "
                                 "body is not known");
    break;
  case CallKind::Report:
    Effects.Observable = Effects.UnknownReads = true;
    break;
  case CallKind::Fetch:
    Effects.UnknownReads = true;
    break;
  case CallKind::Defined:
    for (auto [Index, Given] : enumerate(Call.args()))
      if (Call.isByValArgument(Index))
        access(Call, Given, ModRefInfo::Ref, /*IsAtomic=*/false);
    break;
  case CallKind::ThroughArguments:
    for (auto [Index, Given] : enumerate(Call.args())) {
      if (!Given->getType()->isPtrOrPtrVectorTy())
        continue;
      ModRefInfo How = ModRefInfo::ModRef;
      if (Call.onlyReadsMemory() || Call.onlyReadsMemory(Index))
        How = ModRefInfo::Ref;
      else if (Call.onlyWritesMemory(Index))
        How = ModRefInfo::Mod;
      access(Call, Given, How, mayBeAtomic(Call));
    }
    break;
  default:
    break;
  }
}

void EffectCollector::visit(Instruction &I) {
  if (acquiredOrdering(I) == Ordering::BeyondBlock)
    noteWait(I, I.isAtomic() && !isa<FenceInst>(I)
                    ? "an acquire may wait for a writer outside the block"
                    : "a fence may wait for a writer outside the block");

  if (auto *Call = dyn_cast<CallBase>(&I))
    visitCall(*Call);
  else if (Value *Address = getLoadStorePointerOperand(&I))
    access(I, Address, isa<LoadInst>(I) ? ModRefInfo::Ref : ModRefInfo::Mod,
           I.isAtomic());
  else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    access(I, I.getOperand(0), ModRefInfo::ModRef, /*IsAtomic=*/true);
}

KernelEffects hipshot::findEffects(const PointerTrace &Trace,
                                   FunctionAnalysisManager &Analyses) {
  EffectCollector Collector(Trace);
  for (Function *F : Trace.functions())
    for (Instruction &I : instructions(*F))
      Collector.visit(I);
  if (Instruction *Wait = findWait(Trace, Analyses))
    Collector.noteWait(*Wait, "a loop whose exit depends on an atomic may "
                              "wait for a writer");
  return std::move(Collector.Effects);
}
