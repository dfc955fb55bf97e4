// The last word before emission. An emitter can turn IR that it half supports
// into a valid module that computes the wrong thing, so only a subset known to
// work passes, and everything else is an error at its source line.
#include "device/spirv/Diagnostics.h"
#include "device/spirv/Passes.h"
#include "device/spirv/legalize/Builtins.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace hipshot::spirv;

namespace {

using Objection = std::optional<std::string>;

bool isLegalScalar(Type *T) {
  if (T->isIntegerTy())
    return is_contained({1U, 8U, 16U, 32U, 64U}, T->getIntegerBitWidth());
  if (T->isPointerTy())
    return T->getPointerAddressSpace() <= GenericSpace;
  return T->isFloatTy() || T->isDoubleTy() || T->isVoidTy() || T->isLabelTy();
}

Objection checkType(const Instruction &I, Type *T) {
  // A built-in may take or return a vector.
  if (auto *Vector = dyn_cast<FixedVectorType>(T);
      Vector && isa<CallInst, InsertElementInst, ExtractElementInst>(I) &&
      is_contained({2U, 3U, 4U, 8U, 16U}, Vector->getNumElements()))
    T = Vector->getElementType();
  if (isLegalScalar(T))
    return std::nullopt;
  return formatv("this use of the type '{0}' is not supported on SPIR-V", *T);
}

Objection checkOperand(const Value *V) {
  if (auto *Variable = dyn_cast<GlobalVariable>(V)) {
    std::string Name = demangle(Variable->getName());
    if (!Variable->hasInitializer())
      return "undefined device variable '" + Name + "'";
    if (Variable->getInitializer()->needsRelocation())
      return "the initialiser of '" + Name + "' holds an address";
  } else if (isa<Constant>(V) && !isa<ConstantData, ConstantVector>(V)) {
    return "this constant address is not supported on SPIR-V";
  }
  return std::nullopt;
}

Objection checkCall(const CallInst &Call) {
  if (Call.isInlineAsm())
    return "inline assembly is not supported on SPIR-V";
  const Function *Callee = Call.getCalledFunction();
  if (!Callee)
    return "an indirect call is not supported on SPIR-V";
  if (Attribute Why = Callee->getFnAttribute("dontcall-error"); Why.isValid())
    return ("call to '" + demangle(Callee->getName()) +
            "': " + Why.getValueAsString())
        .str();
  if (Callee->isIntrinsic())
    return ("'" + Callee->getName() + "' is not supported on SPIR-V").str();
  if (Callee->isDeclaration() && !isBuiltin(*Callee))
    return "undefined device function '" + demangle(Callee->getName()) +
           "'; if another file defines it, compile with -fgpu-rdc";
  return std::nullopt;
}

Objection checkOperation(const Instruction &I) {
  if (I.isAtomic())
    return "atomics wider than 64 bits are not supported on SPIR-V";
  if (auto *Call = dyn_cast<CallInst>(&I))
    return checkCall(*Call);
  if (auto *Variable = dyn_cast<AllocaInst>(&I);
      Variable && !Variable->isStaticAlloca())
    return "alloca and arrays of variable length are not supported on SPIR-V";
  if (isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst, PHINode,
          AllocaInst, GetElementPtrInst, LoadInst, StoreInst, BranchInst,
          SwitchInst, ReturnInst, InsertElementInst, ExtractElementInst>(I))
    return std::nullopt;
  return formatv("the instruction '{0}' is not supported on SPIR-V",
                 I.getOpcodeName());
}

Objection checkValues(const Instruction &I) {
  if (Objection Found = checkType(I, I.getType()))
    return Found;
  for (const Value *Operand :
       isa<CallInst>(I) ? cast<CallInst>(I).args() : I.operands()) {
    if (Objection Found = checkType(I, Operand->getType()))
      return Found;
    if (Objection Found = checkOperand(Operand))
      return Found;
  }
  return std::nullopt;
}

bool reportAll(const Function &F, Objection Check(const Instruction &)) {
  bool Reported = false;
  for (const Instruction &I : instructions(F))
    if (Objection Found = Check(I)) {
      reportUnsupported(I, *Found);
      Reported = true;
    }
  return Reported;
}

} // namespace

// An unsupported operation also leaves illegal types around it, which would
// only add noise to its error.
void hipshot::spirv::checkSubset(Function &F) {
  if (!reportAll(F, checkOperation))
    reportAll(F, checkValues);
}
