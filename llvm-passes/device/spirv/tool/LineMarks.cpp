#include "device/spirv/tool/LineMarks.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace hipshot;

static const DILocation *lineOf(const Instruction &I) {
  const DILocation *Location = I.getDebugLoc();
  return Location && Location->getLine() != 0 ? Location : nullptr;
}

bool spirv::asksForLines(const Module &M) {
  return any_of(M.debug_compile_units(), [](const DICompileUnit *Unit) {
    return Unit->getFlags() == "-g";
  });
}

spirv::LineMarks spirv::markLines(Module &M) {
  LineMarks Marks;
  DenseMap<std::pair<const Function *, const DILocation *>, uint32_t> Numbers;
  auto Mark = [&](Instruction &Before, const DILocation *Location) {
    const Function *Holder = Before.getFunction();
    auto [Number, IsNew] =
        Numbers.try_emplace({Holder, Location}, Marks.size() + 1);
    if (IsNew)
      Marks.push_back({Holder->getSubprogram(), Location});
    IRBuilder<> B(&Before);
    FunctionCallee Callee =
        M.getOrInsertFunction(LineMarkName, B.getVoidTy(), B.getInt32Ty());
    cast<Function>(Callee.getCallee())->setCallingConv(CallingConv::SPIR_FUNC);
    B.CreateCall(Callee, B.getInt32(Number->second))
        ->setCallingConv(CallingConv::SPIR_FUNC);
  };

  for (Function &F : M) {
    if (!F.getSubprogram())
      continue;
    for (BasicBlock &Block : F) {
      // What the lowering added has no line, and takes its neighbour's.
      auto Body = make_range(Block.getFirstNonPHIOrDbgOrAlloca(), Block.end());
      auto First = find_if(Body, lineOf);
      const DILocation *Current =
          First == Block.end() ? nullptr : lineOf(*First);
      Mark(*Body.begin(), Current);
      for (Instruction &I : Body)
        if (const DILocation *Own = lineOf(I); Own && Own != Current)
          Mark(I, Current = Own);
    }
  }
  return Marks;
}
