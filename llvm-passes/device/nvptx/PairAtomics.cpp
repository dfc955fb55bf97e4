// The GPU adds a pair of 16-bit floats atomically in one instruction. Clang has
// no way to ask for that, and LLVM's back end would make it a loop. So the
// headers call a function that has no body. It first becomes an ordinary atomic
// operation, which the analyses understand, and in the end the instruction.

#include "device/nvptx/Passes.h"
#include "device/nvptx/Target.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;

static void replaceByAtomic(CallInst &Call, Type *Element) {
  IRBuilder Builder(&Call);
  Value *Earlier = Builder.CreateAtomicRMW(
      AtomicRMWInst::FAdd, Call.getArgOperand(0),
      Builder.CreateBitCast(Call.getArgOperand(1),
                            FixedVectorType::get(Element, 2)),
      Align(4), AtomicOrdering::Monotonic,
      Call.getContext().getOrInsertSyncScopeID("device"));
  Call.replaceAllUsesWith(Builder.CreateBitCast(Earlier, Call.getType()));
  Call.eraseFromParent();
}

bool hipshot::nvptx::revealPairAtomics(Module &M, ModuleAnalysisManager &) {
  assert(M.getTargetTriple().isNVPTX() && "a pass of another target");
  bool Changed = false;
  for (auto [Name, Element] :
       {std::pair("__hipshot_add_half2", Type::getHalfTy(M.getContext())),
        std::pair("__hipshot_add_bfloat162",
                  Type::getBFloatTy(M.getContext()))}) {
    if (Function *Marker = M.getFunction(Name)) {
      for (User *Call : make_early_inc_range(Marker->users()))
        replaceByAtomic(cast<CallInst>(*Call), Element);
      Marker->eraseFromParent();
      Changed = true;
    }
  }
  return Changed;
}

/// PTX's name for the operand's type, if the processor has the instruction.
static StringRef pairTypeOf(const AtomicRMWInst &Add) {
  const auto *Pair = dyn_cast<FixedVectorType>(Add.getType());
  if (!Pair || Pair->getNumElements() != 2 ||
      Add.getOperation() != AtomicRMWInst::FAdd ||
      Add.getOrdering() != AtomicOrdering::Monotonic ||
      Add.getSyncScopeID() != Add.getContext().getOrInsertSyncScopeID("device"))
    return {};
  unsigned Processor = hipshot::nvptx::processorNumber(*Add.getFunction());
  if (Pair->getElementType()->isHalfTy() && Processor >= 60)
    return "f16x2";
  return Pair->getElementType()->isBFloatTy() && Processor >= 90 ? "bf16x2"
                                                                 : "";
}

/// At a generic address the GPU must wait to hear which memory it was.
static bool isGlobal(const Value *Address) {
  const Value *Object = getUnderlyingObject(Address);
  const auto *Parameter = dyn_cast<Argument>(Object);
  return Object->getType()->getPointerAddressSpace() ==
             NVPTXAS::ADDRESS_SPACE_GLOBAL ||
         (Parameter && !Parameter->hasByValAttr() &&
          Parameter->getParent()->hasKernelCallingConv());
}

static void replaceByInstruction(AtomicRMWInst &Add, StringRef PairType) {
  IRBuilder Builder(&Add);
  bool Global = isGlobal(Add.getPointerOperand());
  Type *Word = Builder.getInt32Ty();
  Type *Address = Builder.getPtrTy(Global ? NVPTXAS::ADDRESS_SPACE_GLOBAL
                                          : NVPTXAS::ADDRESS_SPACE_GENERIC);
  auto *Instruction =
      InlineAsm::get(FunctionType::get(Word, {Address, Word}, false),
                     formatv("atom{0}.add.noftz.{1} $0, [$1], $2;",
                             Global ? ".global" : "", PairType)
                         .str(),
                     "=r,l,r,~{memory}", /*hasSideEffects=*/true);
  Value *Earlier = Builder.CreateCall(
      Instruction,
      {Builder.CreateAddrSpaceCast(Add.getPointerOperand(), Address),
       Builder.CreateBitCast(Add.getValOperand(), Word)});
  Add.replaceAllUsesWith(Builder.CreateBitCast(Earlier, Add.getType()));
  Add.eraseFromParent();
}

bool hipshot::nvptx::lowerPairAtomics(Module &M, ModuleAnalysisManager &) {
  assert(M.getTargetTriple().isNVPTX() && "a pass of another target");
  bool Changed = false;
  for (Function &F : M) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      auto *Add = dyn_cast<AtomicRMWInst>(&I);
      if (StringRef PairType = Add ? pairTypeOf(*Add) : ""; !PairType.empty()) {
        replaceByInstruction(*Add, PairType);
        Changed = true;
      }
    }
  }
  return Changed;
}
