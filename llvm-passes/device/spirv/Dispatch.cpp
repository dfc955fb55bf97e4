// SPIR-V has no function pointers. A function's address becomes a number, in
// code and in initialisers, and an indirect call becomes a switch over the
// functions that it could reach. Any other number traps.
#include "device/spirv/Diagnostics.h"
#include "device/spirv/Passes.h"

#include "llvm/ADT/SmallSet.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace {

struct Candidate {
  Function *Callee;
  ConstantInt *Number;
  /// Offsets from a vtable pointer at which the function is found.
  SmallSet<int64_t, 2> Slots;
  bool OnlyInVTables;
};

bool isVTable(const Value *V) {
  return isa<GlobalVariable>(V) &&
         (V->getName().starts_with("_ZTV") || V->getName().starts_with("_ZTC"));
}

bool isCallee(const Use &U) {
  auto *Call = dyn_cast<CallBase>(U.getUser());
  return Call && Call->isCallee(&U);
}

bool isOnlyInVTables(const Constant &C) {
  return all_of(C.uses(), [](const Use &U) {
    const User *Holder = U.getUser();
    return isCallee(U) || isVTable(Holder) ||
           (isa<ConstantAggregate, ConstantExpr>(Holder) &&
            isOnlyInVTables(*cast<Constant>(Holder)));
  });
}

/// A hash, so that a pointer made by another module does not select the wrong
/// function. The low bit is clear, as member pointers need.
ConstantInt *numberOf(const Function &F) {
  std::string Key = F.getParent()->getSourceFileName() + F.getName().str();
  return ConstantInt::get(Type::getInt64Ty(F.getContext()),
                          (xxh3_64bits(Key) >> 22) << 4);
}

/// Itanium vtables are structs of arrays. In each array the vtable pointer
/// points at the first function, or at null entries just before it.
void recordSlots(const GlobalVariable &VTable,
                 MapVector<const Value *, Candidate> &Candidates) {
  for (const Value *Part : VTable.getInitializer()->operand_values()) {
    auto *Entries = dyn_cast<ConstantArray>(Part);
    if (!Entries)
      continue;
    constexpr int64_t HeaderEntries = 2, EntrySize = 8;
    int64_t First = -1;
    for (auto [Index, Entry] : enumerate(Entries->operand_values())) {
      auto *Found = Candidates.find(Entry->stripPointerCasts());
      if (Found == Candidates.end())
        continue;
      if (First < 0)
        First = Index;
      for (int64_t Start = HeaderEntries; Start <= First; ++Start)
        Found->second.Slots.insert((Index - Start) * EntrySize);
    }
  }
}

/// For a pointer loaded at a fixed offset from another loaded pointer, as in a
/// virtual call, that offset.
std::optional<int64_t> slotOf(const CallInst &Call) {
  auto *Load = dyn_cast<LoadInst>(Call.getCalledOperand()->stripPointerCasts());
  if (!Load)
    return std::nullopt;
  APInt Offset(64, 0);
  if (!isa<LoadInst>(
          Load->getPointerOperand()->stripAndAccumulateConstantOffsets(
              Call.getDataLayout(), Offset, /*AllowNonInbounds=*/true)))
    return std::nullopt;
  return Offset.getSExtValue();
}

bool mayReach(const CallInst &Call, const Candidate &C) {
  if (C.Callee->getFunctionType() != Call.getFunctionType() ||
      C.Callee->getCallingConv() == CallingConv::SPIR_KERNEL ||
      is_contained({"__cxa_pure_virtual", "__cxa_deleted_virtual"},
                   C.Callee->getName()))
    return false;
  // Without this, one virtual function calling another would look recursive.
  std::optional<int64_t> Slot = slotOf(Call);
  return !C.OnlyInVTables || !Slot || C.Slots.contains(*Slot);
}

void dispatch(CallInst &Call,
              const MapVector<const Value *, Candidate> &Candidates) {
  BasicBlock *Head = Call.getParent();
  BasicBlock *Tail = Head->splitBasicBlock(&Call);
  Head->getTerminator()->eraseFromParent();
  IRBuilder<> B(&Call);
  auto StartBlock = [&] {
    B.SetInsertPoint(
        BasicBlock::Create(B.getContext(), "", Head->getParent(), Tail));
    return B.GetInsertBlock();
  };
  PHINode *Result =
      Call.getType()->isVoidTy() ? nullptr : B.CreatePHI(Call.getType(), 2);

  BasicBlock *Unknown = StartBlock();
  B.CreateIntrinsic(Intrinsic::trap, {});
  B.CreateUnreachable();
  B.SetInsertPoint(Head);
  SwitchInst *Switch = B.CreateSwitch(
      B.CreatePtrToInt(Call.getCalledOperand(), B.getInt64Ty()), Unknown);

  for (const Candidate &C : make_second_range(Candidates)) {
    if (!mayReach(Call, C))
      continue;
    Switch->addCase(C.Number, StartBlock());
    auto *Direct = B.Insert(cast<CallInst>(Call.clone()));
    Direct->setCalledFunction(C.Callee);
    Direct->setCallingConv(C.Callee->getCallingConv());
    Direct->addFnAttr(
        Attribute::get(B.getContext(), hipshot::spirv::DispatchedCall));
    B.CreateBr(Tail);
    if (Result)
      Result->addIncoming(Direct, B.GetInsertBlock());
  }
  if (Result)
    Call.replaceAllUsesWith(Result);
  Call.eraseFromParent();
}

} // namespace

void hipshot::spirv::dispatchIndirectCalls(Module &M) {
  MapVector<const Value *, Candidate> Candidates;
  SmallVector<CallInst *> Calls;
  for (Function &F : M) {
    F.removeDeadConstantUsers();
    if (!all_of(F.uses(), isCallee))
      Candidates.insert({&F, {&F, numberOf(F), {}, isOnlyInVTables(F)}});
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && !Call->isInlineAsm() &&
          !isa<Function>(Call->getCalledOperand()))
        Calls.push_back(Call);
      else if (isa<IndirectBrInst>(I))
        reportUnsupported(I, "a computed goto is not supported on SPIR-V");
  }
  for (const GlobalVariable &Variable : M.globals())
    if (isVTable(&Variable) && Variable.hasInitializer())
      recordSlots(Variable, Candidates);

  for (CallInst *Call : Calls)
    dispatch(*Call, Candidates);
  for (Candidate &C : make_second_range(Candidates))
    C.Callee->replaceUsesWithIf(
        ConstantExpr::getIntToPtr(C.Number, C.Callee->getType()),
        [](Use &U) { return !isCallee(U); });
}
