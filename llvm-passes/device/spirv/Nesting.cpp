// An indirect call that could reach its own caller seldom nests deeply: think
// of a list of shapes that is itself a shape. Such functions get one copy for
// each level of nesting, and a call past the last level fails an assertion.
#include "device/spirv/Passes.h"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace hipshot::spirv;

namespace {

using Cycle = SmallVector<Function *>;

/// Once inlined, the last level is repeated at most MaxCopies times.
constexpr unsigned MaxLevels = 16, MaxCopies = 256;

SmallVector<Cycle> findCycles(Module &M) {
  CallGraph Graph(M);
  SmallVector<Cycle> Cycles;
  for (auto Group = scc_begin(&Graph); !Group.isAtEnd(); ++Group)
    if (Group.hasCycle())
      Cycles.emplace_back(
          map_range(*Group, std::mem_fn(&CallGraphNode::getFunction)));
  return Cycles;
}

SmallVector<CallInst *> callsInto(Function &F, const Cycle &Members) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && is_contained(Members, Call->getCalledFunction()))
      Calls.push_back(Call);
  return Calls;
}

bool wasIndirect(const CallInst *Call) {
  return Call->hasFnAttr(DispatchedCall);
}

/// 1 if only direct calls form the cycle.
unsigned levelsFor(const Cycle &Members) {
  size_t Branches = 0;
  for (Function *F : Members)
    Branches = std::max<size_t>(Branches,
                                count_if(callsInto(*F, Members), wasIndirect));
  if (Branches == 0)
    return 1;
  unsigned Levels = 2;
  for (size_t Copies = Branches * Branches;
       Copies <= MaxCopies && Levels < MaxLevels; Copies *= Branches)
    ++Levels;
  return Levels;
}

void failAt(CallInst &Call, unsigned Levels) {
  IRBuilder<> B(&Call);
  Type *Text = B.getPtrTy(GenericSpace);
  auto String = [&](const Twine &Contents) {
    return B.CreateAddrSpaceCast(
        B.CreateGlobalString(Contents.str(), "", GlobalSpace), Text);
  };
  const DILocation *Location = Call.getDebugLoc();
  FunctionCallee Fail = Call.getModule()->getOrInsertFunction(
      "__hipshot_assert_fail", B.getVoidTy(), Text, Text, B.getInt32Ty(), Text);
  cast<Function>(Fail.getCallee())->setCallingConv(CallingConv::SPIR_FUNC);
  B.CreateCall(
       Fail, {String("on SPIR-V, this indirect call nests at most " +
                     Twine(Levels) + " deep"),
              String(Location ? Location->getFilename() : ""),
              B.getInt32(Location ? Location->getLine() : 0),
              String(Location ? Location->getScope()->getSubprogram()->getName()
                              : "")})
      ->setCallingConv(CallingConv::SPIR_FUNC);
  changeToUnreachable(&Call);
}

void unroll(const Cycle &Members, unsigned Levels) {
  SmallVector<Cycle> Copies(Levels);
  Copies.front() = Members;
  for (Cycle &Level : drop_begin(Copies))
    for (Function *F : Members) {
      ValueToValueMapTy Unused;
      Level.push_back(CloneFunction(F, Unused));
    }

  for (unsigned Level : seq(Levels))
    for (Function *F : Copies[Level])
      for (CallInst *Call : callsInto(*F, Members)) {
        size_t Index =
            find(Members, Call->getCalledFunction()) - Members.begin();
        unsigned Next = Level + wasIndirect(Call);
        if (Next < Levels)
          Call->setCalledFunction(Copies[Next][Index]);
        else
          failAt(*Call, Levels);
      }
}

} // namespace

void hipshot::spirv::boundIndirectNesting(Module &M) {
  for (const Cycle &Members : findCycles(M))
    if (unsigned Levels = levelsFor(Members); Levels > 1)
      unroll(Members, Levels);
}
