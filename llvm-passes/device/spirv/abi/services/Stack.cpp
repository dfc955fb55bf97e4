// Gives each thread of a kernel that recurses one stack, in private memory. Its
// size is a specialisation constant, which the backend sets.
#include "abi/SpirvServices.h"
#include "device/spirv/abi/Passes.h"
#include "device/spirv/abi/support/SupportLibrary.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace hipshot::spirv {

/// Whatever the limit, the stack has room for this many of any frame.
static constexpr uint64_t LeastFrames = 16;

static uint64_t leastStackBytes(Function &BytesPrimitive) {
  uint64_t Largest = 0;
  for (User *Call : BytesPrimitive.users())
    Largest = std::max(Largest,
                       cast<ConstantInt>(Call->getOperand(0))->getZExtValue());
  return std::min<uint64_t>(LeastFrames * Largest, MostStackBytes);
}

static void provideStack(Function &Kernel, uint32_t LeastBytes) {
  SmallVector<Instruction *> Calls;
  for (Instruction &I : instructions(Kernel))
    if (is_contained({StackName, StackTopName, StackBytesName},
                     calledPrimitive(I)))
      Calls.push_back(&I);
  if (Calls.empty())
    return;

  IRBuilder<> Builder(&Kernel.front(),
                      Kernel.front().getFirstNonPHIOrDbgOrAlloca());
  Type *Word = Builder.getInt32Ty();
  AllocaInst *Stack = createLocal(
      Builder, ArrayType::get(Builder.getInt64Ty(), UnsizedStackWords),
      "stack");
  Stack->setAlignment(StackAlignment);
  Value *Top = createLocal(Builder, Word, "stack.top");
  Builder.CreateStore(Builder.getInt32(0), Top);
  CallInst *Bytes = callSupport(
      Builder, "_Z20__spirv_SpecConstantii", Word,
      {Builder.getInt32(StackSpecId), Builder.getInt32(LeastBytes)});
  Bytes->setDoesNotAccessMemory();

  for (Instruction *Call : Calls) {
    StringRef Name = calledPrimitive(*Call);
    Call->replaceAllUsesWith(Name == StackName      ? Stack
                             : Name == StackTopName ? Top
                                                    : Bytes);
    Call->eraseFromParent();
  }
}

void provideStacks(Module &M) {
  Function *BytesPrimitive = M.getFunction(StackBytesName);
  uint32_t LeastBytes = BytesPrimitive ? leastStackBytes(*BytesPrimitive) : 0;
  for (Function *Kernel : kernelsOf(M))
    provideStack(*Kernel, LeastBytes);
}

} // namespace hipshot::spirv
