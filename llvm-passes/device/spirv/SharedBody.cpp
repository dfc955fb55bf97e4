// The other passes must be able to treat a shared body as a closed box. So it
// names no variable, and its signature needs no legalising: each variable that
// it uses is passed by address, and so is every value but a plain scalar.
#include "device/spirv/SharedBody.h"
#include "device/spirv/Outline.h"
#include "device/spirv/Passes.h"
#include "device/spirv/legalize/Builtins.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace hipshot;

namespace {

constexpr StringLiteral Marker = "hipshot-shared-body";

/// Its variable could not be replaced by a parameter.
bool isAggregateWithAddress(const Value *V) {
  return isa<ConstantAggregate>(V) && cast<Constant>(V)->needsRelocation();
}

SmallSetVector<Value *, 4> variablesOf(Function &F) {
  spirv::expandConstants(F);
  SmallSetVector<Value *, 4> Variables;
  for (Instruction &I : instructions(F))
    Variables.insert_range(
        make_filter_range(I.operand_values(), IsaPred<GlobalVariable>));
  return Variables;
}

void storeResultsTo(Function &Body, Value *Address) {
  for (BasicBlock &Block : Body)
    if (auto *Return = dyn_cast<ReturnInst>(Block.getTerminator())) {
      IRBuilder<> B(Return);
      B.CreateStore(Return->getReturnValue(), Address);
      B.CreateRetVoid();
      Return->eraseFromParent();
    }
}

} // namespace

bool spirv::onlyComputes(const Instruction &I) {
  auto *Call = dyn_cast<CallInst>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (!Callee)
    return !Call;
  if (Callee->isIntrinsic())
    return !Call->doesNotReturn() &&
           Callee->getIntrinsicID() != Intrinsic::debugtrap;
  return !Callee->isDeclaration() || isSolitaryBuiltin(*Callee);
}

bool spirv::canShareBody(const Function &F) {
  return !F.isVarArg() && all_of(instructions(F), [](const Instruction &I) {
    return onlyComputes(I) &&
           none_of(I.operand_values(), isAggregateWithAddress);
  });
}

void spirv::shareBody(Function &F) {
  SmallVector<Value *> Inputs(make_pointer_range(F.args()));
  append_range(Inputs, variablesOf(F));
  BasicBlock *Entry = BasicBlock::Create(F.getContext(), "", &F);
  IRBuilder<> B(Entry);

  SmallVector<Value *> Arguments = Inputs;
  for (Value *&Argument : Arguments)
    if (Type *T = Argument->getType(); !isPlainScalar(T) && !T->isPointerTy())
      Argument =
          B.CreateStore(Argument, B.CreateAlloca(T))->getPointerOperand();
  Type *Result = F.getReturnType();
  bool ResultInMemory = !Result->isVoidTy() && !isPlainScalar(Result);
  if (ResultInMemory)
    Arguments.push_back(B.CreateAlloca(Result));

  Function *Body = Function::Create(
      FunctionType::get(
          ResultInMemory ? B.getVoidTy() : Result,
          to_vector(map_range(Arguments, std::mem_fn(&Value::getType))),
          /*isVarArg=*/false),
      GlobalValue::InternalLinkage, F.getName() + ".body", F.getParent());
  Body->setCallingConv(CallingConv::SPIR_FUNC);
  Body->addFnAttr(Marker);
  if (F.hasFnAttribute(Attribute::Cold))
    Body->addFnAttr(Attribute::NoInline);
  Body->setSubprogram(F.getSubprogram());
  F.setSubprogram(nullptr);
  Body->splice(Body->end(), &F, F.begin(), Entry->getIterator());

  CallInst *Call = B.CreateCall(Body, Arguments);
  Call->setCallingConv(CallingConv::SPIR_FUNC);
  if (ResultInMemory) {
    B.CreateRet(B.CreateLoad(Result, Arguments.back()));
    storeResultsTo(*Body, Body->getArg(Inputs.size()));
  } else {
    B.CreateRet(Result->isVoidTy() ? nullptr : Call);
  }

  IRBuilder<> Start(&*Body->getEntryBlock().begin());
  for (auto [Input, Parameter] : zip(Inputs, Body->args())) {
    Value *Received = &Parameter;
    if (Parameter.getType() != Input->getType())
      Received = Start.CreateLoad(Input->getType(), &Parameter);
    Input->replaceUsesWithIf(Received, [&](Use &U) {
      auto *I = dyn_cast<Instruction>(U.getUser());
      return I && I->getFunction() == Body;
    });
  }
}

bool spirv::isSharedBody(const Function &F) { return F.hasFnAttribute(Marker); }
