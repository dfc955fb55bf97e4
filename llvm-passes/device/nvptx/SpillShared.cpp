// NVIDIA lets a kernel declare 48 KiB of shared memory, where AMD allows 64 KiB
// or more. If a kernel's variables do not fit, the largest move to the end of
// its dynamic shared memory until the rest do, and each launch asks for that
// much more. Counted from the end, a variable has one offset in every kernel,
// and the program's own dynamic arrays stay where they are.

#include "device/ModuleFacts.h"
#include "device/effects/Operations.h"
#include "device/nvptx/Passes.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;
using namespace hipshot;

#define DEBUG_TYPE "hipshot-spill-shared"

STATISTIC(NumAppended, "Number of variables moved to dynamic shared memory");

/// No GPU has more than the second, so past it ptxas may give its error.
static constexpr uint64_t StaticSharedLimit = 48 * 1024,
                          LargestSharedMemory = 227 * 1024;

namespace {

struct SharedUse {
  KernelFacts *Kernel;
  /// Those that are still declared.
  SetVector<GlobalVariable *> Variables;
};

} // namespace

static uint64_t sharedSize(const GlobalVariable *Variable) {
  return Variable->getDataLayout().getTypeAllocSize(Variable->getValueType());
}

/// At least what ptxas counts, in whatever order it lays them out.
static uint64_t declaredBytes(const SharedUse &Use) {
  Align Largest;
  for (GlobalVariable *Variable : Use.Variables)
    Largest = std::max(Largest, Variable->getAlign().valueOrOne());
  uint64_t Total = 0;
  for (GlobalVariable *Variable : Use.Variables)
    Total += alignTo(sharedSize(Variable), Largest);
  return Total;
}

static void collectUsers(Value &Used, SmallPtrSetImpl<Function *> &Users) {
  for (User *U : Used.users()) {
    if (auto *I = dyn_cast<Instruction>(U))
      Users.insert(I->getFunction());
    else if (isa<ConstantExpr, ConstantAggregate>(U))
      collectUsers(*U, Users);
  }
}

/// Of all the kernel's entry points, and through function pointers too.
static SetVector<Function *> functionsRunBy(const KernelFacts &Kernel,
                                            Module &M) {
  SetVector<Function *> Reached =
      reachableFunctions(*M.getFunction(Kernel.Name));
  for (const VariantFacts &Variant : Kernel.Variants)
    Reached.set_union(reachableFunctions(*M.getFunction(Variant.Name)));
  bool CallsIndirectly = any_of(Reached, [](Function *F) {
    return any_of(instructions(F), [](Instruction &I) {
      return isa<CallBase>(I) && cast<CallBase>(I).isIndirectCall();
    });
  });
  for (Function &F : M)
    if (CallsIndirectly && !F.hasKernelCallingConv() && F.hasAddressTaken())
      Reached.set_union(reachableFunctions(F));
  return Reached;
}

static SmallVector<SharedUse>
findSharedUses(ArrayRef<GlobalVariable *> Variables, ImageFacts &Facts,
               Module &M) {
  DenseMap<Function *, SmallVector<GlobalVariable *>> UsedBy;
  for (GlobalVariable *Variable : Variables) {
    SmallPtrSet<Function *, 4> Users;
    collectUsers(*Variable, Users);
    for (Function *F : Users)
      UsedBy[F].push_back(Variable);
  }
  SmallVector<SharedUse> Uses;
  for (KernelFacts &Kernel : Facts.Kernels) {
    Uses.push_back({&Kernel, {}});
    for (Function *F : functionsRunBy(Kernel, M))
      Uses.back().Variables.insert_range(UsedBy.lookup(F));
  }
  return Uses;
}

static void placeBeforeEnd(GlobalVariable &Variable, uint32_t Distance) {
  Module &M = *Variable.getParent();
  auto *Dynamic = M.getOrInsertGlobal(
      "__hipshot_dynamic_shared", Variable.getValueType(), [&] {
        auto *Bytes = ArrayType::get(Type::getInt8Ty(M.getContext()), 0);
        auto *Array =
            new GlobalVariable(M, Bytes, false, GlobalValue::ExternalLinkage,
                               nullptr, "__hipshot_dynamic_shared", nullptr,
                               GlobalValue::NotThreadLocal, SharedSpace);
        Array->setAlignment(Align(AppendedSharedAlignment));
        return Array;
      });
  convertUsersOfConstantsToInstructions(&Variable);
  SmallPtrSet<Function *, 4> Users;
  collectUsers(Variable, Users);
  for (Function *F : Users) {
    IRBuilder<> Builder(&F->front(), F->front().getFirstNonPHIOrDbgOrAlloca());
    CallInst *End = Builder.CreateCall(
        InlineAsm::get(FunctionType::get(Builder.getInt32Ty(), false),
                       "mov.u32 $0, %dynamic_smem_size;", "=r", false));
    End->setDoesNotAccessMemory();
    Value *Address = Builder.CreatePtrAdd(
        Dynamic, Builder.CreateSub(End, Builder.getInt32(Distance)));
    Variable.replaceUsesWithIf(Address, [&](Use &U) {
      auto *I = dyn_cast<Instruction>(U.getUser());
      return I && I->getFunction() == F;
    });
  }
}

/// Puts Variable before whatever any kernel that uses it already has appended.
static void append(GlobalVariable &Variable, MutableArrayRef<SharedUse> Uses) {
  ++NumAppended;
  SmallVector<KernelFacts *> Kernels;
  uint32_t Distance = 0;
  for (SharedUse &Use : Uses) {
    if (Use.Variables.remove(&Variable)) {
      Kernels.push_back(Use.Kernel);
      Distance = std::max(Distance, Use.Kernel->AppendedSharedBytes);
    }
  }
  Distance += alignTo(sharedSize(&Variable), AppendedSharedAlignment);
  for (KernelFacts *Kernel : Kernels)
    Kernel->AppendedSharedBytes = Distance;
  placeBeforeEnd(Variable, Distance);
}

bool hipshot::nvptx::spillShared(Module &M, ModuleAnalysisManager &) {
  SharedUse All{};
  for (GlobalVariable &Variable : M.globals())
    if (Variable.getAddressSpace() == SharedSpace && !Variable.isDeclaration())
      All.Variables.insert(&Variable);
  if (declaredBytes(All) <= StaticSharedLimit)
    return false;
  SmallVector<GlobalVariable *, 0> Largest = All.Variables.takeVector();
  sort(Largest, [](GlobalVariable *Lhs, GlobalVariable *Rhs) {
    return std::pair(sharedSize(Lhs), Lhs->getName()) >
           std::pair(sharedSize(Rhs), Rhs->getName());
  });

  ImageFacts Facts = readFacts(M);
  SmallVector<SharedUse> Uses = findSharedUses(Largest, Facts, M);
  bool Changed = false;
  for (SharedUse &Use : Uses) {
    for (GlobalVariable *Variable : Largest) {
      if (Use.Variables.contains(Variable) &&
          declaredBytes(Use) > StaticSharedLimit &&
          declaredBytes(Use) <= LargestSharedMemory &&
          Variable->getAlign().valueOrOne() <= AppendedSharedAlignment) {
        append(*Variable, Uses);
        Changed = true;
      }
    }
  }
  if (Changed)
    writeFacts(M, Facts);
  return Changed;
}

#undef DEBUG_TYPE
