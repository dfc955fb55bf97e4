// Atomics and fences become calls to SPIR-V's instructions on 32- and 64-bit
// integers, since LLVM's backend drops the atomicity of loads and stores and
// fences no memory. Every other type, width and operation goes through a
// compare-and-swap on the word that holds the value.
#include "device/spirv/Passes.h"
#include "device/spirv/legalize/Builtins.h"
#include "device/spirv/legalize/Expand.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace hipshot::spirv;

namespace {

// The values that the SPIR-V specification gives them.
enum Scope : uint32_t { CrossDevice = 0, Device = 1, Workgroup = 2 };
enum Semantics : uint32_t {
  Acquire = 0x2,
  Release = 0x4,
  AcquireRelease = 0x8,
  SequentiallyConsistent = 0x10,
  SharedAndGlobalMemory = 0x300,
};

/// Scopes within a block widen to the block, which every driver has.
Value *scopeOf(IRBuilder<> &B, const Instruction &I) {
  StringRef Name = *B.getContext().getSyncScopeName(*getAtomicSyncScopeID(&I));
  return B.getInt32(
      StringSwitch<Scope>(Name)
          .Cases({"singlethread", "subgroup", "workgroup"}, Workgroup)
          .Case("device", Device)
          .Default(CrossDevice));
}

Value *semanticsOf(IRBuilder<> &B, AtomicOrdering Ordering) {
  switch (Ordering) {
  case AtomicOrdering::Acquire:
    return B.getInt32(SharedAndGlobalMemory | Acquire);
  case AtomicOrdering::Release:
    return B.getInt32(SharedAndGlobalMemory | Release);
  case AtomicOrdering::AcquireRelease:
    return B.getInt32(SharedAndGlobalMemory | AcquireRelease);
  case AtomicOrdering::SequentiallyConsistent:
    return B.getInt32(SharedAndGlobalMemory | SequentiallyConsistent);
  default:
    return B.getInt32(0);
  }
}

StringRef nativeName(AtomicRMWInst::BinOp Operation) {
  static constexpr std::pair<AtomicRMWInst::BinOp, StringLiteral> Names[] = {
      {AtomicRMWInst::Xchg, "Exchange"}, {AtomicRMWInst::Add, "IAdd"},
      {AtomicRMWInst::Sub, "ISub"},      {AtomicRMWInst::And, "And"},
      {AtomicRMWInst::Or, "Or"},         {AtomicRMWInst::Xor, "Xor"},
      {AtomicRMWInst::Max, "SMax"},      {AtomicRMWInst::Min, "SMin"},
      {AtomicRMWInst::UMax, "UMax"},     {AtomicRMWInst::UMin, "UMin"}};
  for (auto [Known, Name] : Names)
    if (Known == Operation)
      return Name;
  return {};
}

/// One atomic access to a value, and the aligned word that holds it.
class Access {
public:
  Access(IRBuilder<> &B, Instruction &I, Value *Pointer, Type *T)
      : B(B), I(I), T(T), Address(Pointer),
        Bits(B.getIntNTy(I.getDataLayout().getTypeSizeInBits(T))),
        Word(Bits->getBitWidth() < 32 ? B.getInt32Ty() : Bits) {
    if (Word == Bits)
      return;
    Value *Offset = B.CreateAnd(B.CreatePtrToInt(Pointer, B.getInt64Ty()), 3);
    Address = B.CreatePtrAdd(Pointer, B.CreateNeg(Offset));
    Shift = B.CreateShl(B.CreateTrunc(Offset, Word), 3);
  }

  Value *load(AtomicOrdering Ordering) {
    return extract(call("Load", Word, {semanticsOf(B, Ordering)}));
  }

  Value *store(Value *V, AtomicOrdering Ordering) {
    if (Shift)
      return modify(AtomicRMWInst::Xchg, V, Ordering);
    return call("Store", B.getVoidTy(), {semanticsOf(B, Ordering), toBits(V)});
  }

  Value *modify(AtomicRMWInst::BinOp Operation, Value *V,
                AtomicOrdering Ordering) {
    StringRef Name = nativeName(Operation);
    if (!Shift && !Name.empty())
      return extract(call(Name, Word, {semanticsOf(B, Ordering), toBits(V)}));
    return retry(Ordering, [&](Value *Old) {
      return buildAtomicRMWValue(Operation, B, Old, V);
    });
  }

  Value *compareAndSwap(Value *Expected, Value *New, AtomicOrdering Ordering) {
    // A neighbour's change must not fail the swap. Writing back what was read
    // is harmless when the value itself differs.
    Value *Old =
        Shift ? retry(Ordering,
                      [&](Value *Seen) {
                        return B.CreateSelect(B.CreateICmpEQ(Seen, Expected),
                                              New, Seen);
                      })
              : extract(swapWord(toBits(Expected), toBits(New), Ordering));
    return makePair(B, Old, B.CreateICmpEQ(Old, Expected));
  }

private:
  Value *call(StringRef Name, Type *Result, ArrayRef<Value *> Rest) {
    SmallVector<Value *> Arguments{Address, scopeOf(B, I)};
    append_range(Arguments, Rest);
    return callBuiltin(B, ("__spirv_Atomic" + Name).str(), Result, Arguments,
                       Name.starts_with("U") ? Signedness::Unsigned
                                             : Signedness::Signed);
  }

  Value *swapWord(Value *Expected, Value *New, AtomicOrdering Ordering) {
    AtomicOrdering Failure = AtomicCmpXchgInst::getStrongestFailureOrdering(
        Ordering == AtomicOrdering::Unordered ? AtomicOrdering::Monotonic
                                              : Ordering);
    return call(
        "CompareExchange", Word,
        {semanticsOf(B, Ordering), semanticsOf(B, Failure), New, Expected});
  }

  Value *toBits(Value *V) { return B.CreateBitOrPointerCast(V, Bits); }

  Value *extract(Value *Whole) {
    return B.CreateBitOrPointerCast(
        Shift ? B.CreateTrunc(B.CreateLShr(Whole, Shift), Bits) : Whole, T);
  }

  Value *insert(Value *Whole, Value *V) {
    if (!Shift)
      return toBits(V);
    Value *Mask = B.CreateShl(B.getInt32(Bits->getBitMask()), Shift);
    return B.CreateOr(B.CreateAnd(Whole, B.CreateNot(Mask)),
                      B.CreateShl(B.CreateZExt(toBits(V), Word), Shift));
  }

  /// Swaps in Update(old value) until that succeeds, and returns the old value.
  Value *retry(AtomicOrdering Ordering, function_ref<Value *(Value *)> Update) {
    Value *First =
        call("Load", Word, {semanticsOf(B, AtomicOrdering::Monotonic)});
    BasicBlock *Before = I.getParent();
    BasicBlock *Loop = Before->splitBasicBlock(&I);
    BasicBlock *After = Loop->splitBasicBlock(&I);
    Loop->getTerminator()->eraseFromParent();

    B.SetInsertPoint(Loop);
    PHINode *Expected = B.CreatePHI(Word, 2);
    Value *Old = extract(Expected);
    Value *Seen = swapWord(Expected, insert(Expected, Update(Old)), Ordering);
    B.CreateCondBr(B.CreateICmpEQ(Seen, Expected), After, Loop);
    Expected->addIncoming(First, Before);
    Expected->addIncoming(Seen, Loop);
    B.SetInsertPoint(&I);
    return Old;
  }

  IRBuilder<> &B;
  Instruction &I;
  Type *T;
  Value *Address;
  IntegerType *Bits, *Word;
  /// The value's bit position, if it is narrower than the word.
  Value *Shift = nullptr;
};

Value *expandAtomic(IRBuilder<> &B, Instruction &I) {
  if (!I.isAtomic())
    return nullptr;
  if (auto *Fence = dyn_cast<FenceInst>(&I))
    return callBuiltin(B, "__spirv_MemoryBarrier", B.getVoidTy(),
                       {scopeOf(B, I), semanticsOf(B, Fence->getOrdering())},
                       Signedness::Signed);

  Value *Pointer = I.getOperand(isa<StoreInst>(I) ? 1 : 0);
  Type *T = I.getAccessType();
  if (I.getDataLayout().getTypeSizeInBits(T) > 64)
    return nullptr;
  // SPIR-V's atomics reach private memory only through a generic pointer.
  if (Pointer->getType()->getPointerAddressSpace() == PrivateSpace)
    Pointer = B.CreateAddrSpaceCast(Pointer, B.getPtrTy(GenericSpace));

  Access Atomic(B, I, Pointer, T);
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return Atomic.load(Load->getOrdering());
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return Atomic.store(Store->getValueOperand(), Store->getOrdering());
  if (auto *Modify = dyn_cast<AtomicRMWInst>(&I))
    return Atomic.modify(Modify->getOperation(), Modify->getValOperand(),
                         Modify->getOrdering());
  auto &Swap = cast<AtomicCmpXchgInst>(I);
  return Atomic.compareAndSwap(Swap.getCompareOperand(),
                               Swap.getNewValOperand(),
                               Swap.getMergedOrdering());
}

} // namespace

void hipshot::spirv::lowerAtomics(Function &F) { expandEach(F, expandAtomic); }
