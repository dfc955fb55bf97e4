// NVIDIA has 64 KiB of constant memory, where AMD has no limit. If a program's
// constants do not fit, the largest move to global memory until the rest do.

#include "device/nvptx/Passes.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;

#define DEBUG_TYPE "hipshot-spill-constants"

STATISTIC(NumSpilled, "Number of constants moved to global memory");

static constexpr uint64_t ConstantBankBytes = 64 * 1024;

static uint64_t paddedSize(const GlobalVariable *Variable) {
  return alignTo(
      Variable->getDataLayout().getTypeAllocSize(Variable->getValueType()),
      std::max(Variable->getAlign().valueOrOne(), Align(16)));
}

/// Clang reaches a variable only through casts to the generic address space.
static bool canMove(const GlobalVariable *Variable) {
  return all_of(Variable->users(), IsaPred<AddrSpaceCastOperator>);
}

static void moveToGlobalMemory(GlobalVariable &Variable) {
  ++NumSpilled;
  auto *Moved = new GlobalVariable(
      *Variable.getParent(), Variable.getValueType(), Variable.isConstant(),
      Variable.getLinkage(), Variable.getInitializer(), "", &Variable,
      GlobalValue::NotThreadLocal, NVPTXAS::ADDRESS_SPACE_GLOBAL);
  Moved->copyAttributesFrom(&Variable);
  Moved->takeName(&Variable);
  for (User *Cast : make_early_inc_range(Variable.users()))
    Cast->replaceAllUsesWith(
        ConstantExpr::getAddrSpaceCast(Moved, Cast->getType()));
  Variable.replaceAllUsesWith(PoisonValue::get(Variable.getType()));
  Variable.eraseFromParent();
}

bool hipshot::nvptx::spillConstants(Module &M, ModuleAnalysisManager &) {
  assert(M.getTargetTriple().isNVPTX() && "a pass of another target");
  SmallVector<GlobalVariable *> Constants;
  uint64_t Total = 0;
  for (GlobalVariable &Variable : M.globals()) {
    if (Variable.getAddressSpace() == NVPTXAS::ADDRESS_SPACE_CONST &&
        !Variable.isDeclaration()) {
      Constants.push_back(&Variable);
      Total += paddedSize(&Variable);
    }
  }
  if (Total <= ConstantBankBytes)
    return false;

  sort(Constants, [](GlobalVariable *Lhs, GlobalVariable *Rhs) {
    return std::pair(paddedSize(Lhs), Lhs->getName()) >
           std::pair(paddedSize(Rhs), Rhs->getName());
  });
  for (GlobalVariable *Variable : Constants) {
    if (Total > ConstantBankBytes && canMove(Variable)) {
      Total -= paddedSize(Variable);
      moveToGlobalMemory(*Variable);
    }
  }
  return true;
}

#undef DEBUG_TYPE
