// Lanes that share a loop but not a depth of recursion would take each other
// for partners in a warp operation. So the functions of a cycle that reaches
// one get a copy for each level of nesting, in place of a stack, and a call
// past the last level fails an assertion.
#include "device/spirv/Cycles.h"
#include "device/spirv/Passes.h"
#include "device/spirv/abi/synchronization/Points.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace hipshot::spirv;

namespace {

/// Once inlined, the last level is repeated at most MaxCopies times.
constexpr unsigned MaxLevels = 16, MaxCopies = 256;

bool reachesWarpPoint(const CallCycle &Members) {
  SetVector<Function *> Reached(from_range, Members);
  for (size_t Next = 0; Next != Reached.size(); ++Next)
    for (Instruction &I : instructions(*Reached[Next])) {
      if (isWarpPoint(classifyPoint(I)))
        return true;
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && Call->getCalledFunction())
        Reached.insert(Call->getCalledFunction());
    }
  return false;
}

bool wasIndirect(const CallInst *Call) {
  return Call->hasFnAttr(DispatchedCall);
}

using CallFilter = bool (*)(const CallInst *);

/// The most calls into the cycle that one of its functions makes.
size_t countBranches(const CallCycle &Members, CallFilter Counts) {
  size_t Branches = 0;
  for (Function *F : Members)
    Branches =
        std::max<size_t>(Branches, count_if(callsInto(*F, Members), Counts));
  return Branches;
}

unsigned levelsFor(size_t Branches) {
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
       Fail,
       {String("on SPIR-V, recursion with a warp operation nests at most " +
               Twine(Levels) + " deep"),
        String(Location ? Location->getFilename() : ""),
        B.getInt32(Location ? Location->getLine() : 0),
        String(Location ? Location->getScope()->getSubprogram()->getName()
                        : "")})
      ->setCallingConv(CallingConv::SPIR_FUNC);
  changeToUnreachable(&Call);
}

/// Only indirect calls count as a level, if there are any. What is left of the
/// cycle is then unrolled in its turn.
void unroll(const CallCycle &Members) {
  CallFilter Descends = wasIndirect;
  if (countBranches(Members, Descends) == 0)
    Descends = [](const CallInst *) { return true; };
  unsigned Levels = levelsFor(countBranches(Members, Descends));
  SmallVector<CallCycle> Copies(Levels);
  Copies.front() = Members;
  for (CallCycle &Level : drop_begin(Copies))
    for (Function *F : Members) {
      ValueToValueMapTy Unused;
      Level.push_back(CloneFunction(F, Unused));
    }

  for (unsigned Level : seq(Levels))
    for (Function *F : Copies[Level])
      // From the end, since a failure removes the rest of its block.
      for (SmallVector<CallInst *> Calls = callsInto(*F, Members);
           CallInst *Call : reverse(Calls)) {
        size_t Index =
            find(Members, Call->getCalledFunction()) - Members.begin();
        unsigned Next = Level + Descends(Call);
        if (Next < Levels)
          Call->setCalledFunction(Copies[Next][Index]);
        else
          failAt(*Call, Levels);
      }
}

} // namespace

void hipshot::spirv::unrollWarpRecursion(Module &M) {
  for (bool Unrolled = true; std::exchange(Unrolled, false);)
    for (const CallCycle &Members : findCycles(M))
      if (reachesWarpPoint(Members)) {
        unroll(Members);
        Unrolled = true;
      }
}
