#include "device/effects/Operations.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace hipshot;

/// Users often leave out the memory clobber, so the text must agree.
static bool isPureAssembly(const CallBase &Call) {
  const auto *Assembly = dyn_cast<InlineAsm>(Call.getCalledOperand());
  auto *TouchesOnlyRegisters =
      findTarget(*Call.getModule())->TouchesOnlyRegisters;
  return Assembly && !Assembly->hasSideEffects() &&
         Call.doesNotAccessMemory() && TouchesOnlyRegisters &&
         TouchesOnlyRegisters(Assembly->getAsmString());
}

static bool isFetch(const CallBase &Call) {
  const auto *Assembly = dyn_cast<InlineAsm>(Call.getCalledOperand());
  auto *OnlyFetches = findTarget(*Call.getModule())->OnlyFetches;
  return Assembly && OnlyFetches && OnlyFetches(Assembly->getAsmString());
}

CallKind hipshot::classifyCall(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee && isFetch(Call))
    return CallKind::Fetch;
  if (!Callee)
    return isPureAssembly(Call) ? CallKind::Inert : CallKind::Opaque;
  if (std::optional<CallKind> Kind =
          findTarget(*Callee->getParent())->Classify(*Callee))
    return *Kind;
  if (!Callee->isDeclaration())
    return Callee->isVarArg() ? CallKind::Opaque : CallKind::Defined;

  switch (Callee->getIntrinsicID()) {
  case Intrinsic::trap:
  case Intrinsic::debugtrap:
  case Intrinsic::ubsantrap:
    return CallKind::Report;
  case Intrinsic::lifetime_start:
  case Intrinsic::lifetime_end:
  case Intrinsic::invariant_start:
  case Intrinsic::invariant_end:
  case Intrinsic::readcyclecounter:
  case Intrinsic::readsteadycounter:
    return CallKind::Inert;
  default:
    break;
  }
  MemoryEffects Effects =
      Call.getMemoryEffects().getWithoutLoc(IRMemLocation::InaccessibleMem);
  if (Effects.doesNotAccessMemory())
    return CallKind::Inert;
  return Effects.onlyAccessesArgPointees() ? CallKind::ThroughArguments
                                           : CallKind::Opaque;
}

static Ordering orderingOfScope(const Instruction &I) {
  SyncScope::ID Scope = *getAtomicSyncScopeID(&I);
  StringRef Name = I.getContext().getSyncScopeName(Scope).value_or("");
  Name.consume_back("-one-as");
  return is_contained<StringRef>(
             {"singlethread", "wavefront", "subgroup", "workgroup", "block"},
             Name)
             ? Ordering::WithinBlock
             : Ordering::BeyondBlock;
}

static bool acquires(const Instruction &I) {
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return isAcquireOrStronger(Load->getOrdering());
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return isAcquireOrStronger(Update->getOrdering());
  if (const auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
    return isAcquireOrStronger(Exchange->getMergedOrdering());
  return false;
}

Ordering hipshot::acquiredOrdering(const Instruction &I) {
  if (isa<FenceInst>(I) || acquires(I))
    return orderingOfScope(I);
  if (const auto *Call = dyn_cast<CallBase>(&I)) {
    CallKind Kind = classifyCall(*Call);
    if (Kind == CallKind::BlockBarrier)
      return Ordering::WithinBlock;
    if (Kind == CallKind::Fence)
      return Ordering::BeyondBlock;
  }
  return Ordering::None;
}

bool hipshot::mayBeAtomic(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return I.isAtomic() ||
         (Call && Call->getCalledFunction()->isTargetIntrinsic() &&
          classifyCall(*Call) == CallKind::ThroughArguments &&
          !Call->onlyReadsMemory());
}

static SetVector<Function *> definedCallees(Function &F) {
  SetVector<Function *> Callees;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I))
      if (classifyCall(*Call) == CallKind::Defined)
        Callees.insert(Call->getCalledFunction());
  return Callees;
}

SetVector<Function *> hipshot::reachableFunctions(Function &Root) {
  SetVector<Function *> Reached;
  Reached.insert(&Root);
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    Reached.set_union(definedCallees(*Reached[Next]));
  return Reached;
}

/// IsActive holds each function visited, and whether its visit is still going.
static bool reachesActive(Function &F, DenseMap<Function *, bool> &IsActive) {
  if (auto [Entry, IsNew] = IsActive.try_emplace(&F, true); !IsNew)
    return Entry->second;
  bool Found = any_of(definedCallees(F), [&](Function *Callee) {
    return reachesActive(*Callee, IsActive);
  });
  IsActive[&F] = false;
  return Found;
}

bool hipshot::hasRecursion(Function &Root) {
  DenseMap<Function *, bool> IsActive;
  return reachesActive(Root, IsActive);
}
