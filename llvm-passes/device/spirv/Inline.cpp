// Device variables, shared memory and printf reach a kernel as arguments, so
// calls are inlined into the kernels, callees first. A large or cold function
// with several callers keeps one body if it can. A kernel that would grow past
// a fixed size is an error. Recursion is gone by now.
#include "device/spirv/Diagnostics.h"
#include "device/spirv/Passes.h"
#include "device/spirv/SharedBody.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace hipshot::spirv;

#define DEBUG_TYPE "hipshot-spirv-inline"

STATISTIC(NumInlined, "Number of calls inlined");

namespace {

constexpr uint64_t MaxInstructions = 1'000'000;
/// A body is shared if it is this large and its copies would add that much.
constexpr uint64_t MinSharedSize = 200, MinSharedSaving = 2000;

SmallVector<CallInst *> callsToDefinitions(Function &F) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I))
      if (Function *Callee = Call->getCalledFunction();
          Callee && !Callee->isDeclaration() && !isSharedBody(*Callee))
        Calls.push_back(Call);
  return Calls;
}

SmallVector<Function *> calleesFirst(Module &M) {
  CallGraph Graph(M);
  SmallVector<Function *> Order;
  for (auto Group = scc_begin(&Graph); !Group.isAtEnd(); ++Group)
    if (Function *F = Group->front()->getFunction(); F && !F->isDeclaration()) {
      assert(!Group.hasCycle() && "hipshot-spirv-recursion must run first");
      Order.push_back(F);
    }
  return Order;
}

bool isWorthSharing(const Function &F, uint64_t Size) {
  // A slow path would make its one caller too large to inline.
  if (F.hasFnAttribute(Attribute::Cold))
    return F.hasNUsesOrMore(2) || F.hasFnAttribute(Attribute::NoInline);
  return Size >= MinSharedSize && F.hasNUsesOrMore(2 + MinSharedSaving / Size);
}

struct Step {
  /// What a call to the function adds to its caller.
  uint64_t Size = 0;
  bool CanShare = false;
  bool Shares = false;
};

/// Works out every size first, so that too much growth costs nothing to refuse.
MapVector<Function *, Step> plan(Module &M) {
  MapVector<Function *, Step> Steps;
  for (Function *F : calleesFirst(M)) {
    uint64_t Size = F->getInstructionCount();
    bool CanShare = !isSharedBody(*F) && canShareBody(*F);
    for (CallInst *Call : callsToDefinitions(*F)) {
      Step Callee = Steps.lookup(Call->getCalledFunction());
      Size += Callee.Size;
      CanShare &= Callee.CanShare;
      if (Size > MaxInstructions) {
        reportUnsupported(
            *Call, "'" + demangle(F->getName()) + "' exceeds " +
                       Twine(MaxInstructions) +
                       " instructions once its calls are inlined for SPIR-V");
        return {};
      }
    }
    bool Shares = CanShare && isWorthSharing(*F, Size);
    Steps[F] = {Shares ? F->arg_size() + 1 : Size, CanShare, Shares};
  }
  return Steps;
}

void inlineCallsIn(Function &F) {
  SmallVector<CallInst *> Calls = callsToDefinitions(F);
  // From the end, so that each split moves only a few instructions.
  for (CallInst *Call : reverse(Calls)) {
    Function *Callee = Call->getCalledFunction();
    ++NumInlined;
    InlineFunctionInfo Info;
    InlineResult Result = isInlineViable(*Callee);
    if (Result.isSuccess())
      Result = InlineFunction(*Call, Info);
    if (!Result.isSuccess())
      reportUnsupported(*Call, "'" + demangle(Callee->getName()) +
                                   "' cannot be inlined for SPIR-V: " +
                                   Result.getFailureReason());
    else if (Callee->use_empty() && Callee->hasLocalLinkage())
      Callee->eraseFromParent();
  }
}

} // namespace

void hipshot::spirv::inlineCalls(Module &M) {
  for (const auto &[F, Planned] : plan(M)) {
    inlineCallsIn(*F);
    if (Planned.Shares)
      shareBody(*F);
  }
}

#undef DEBUG_TYPE
