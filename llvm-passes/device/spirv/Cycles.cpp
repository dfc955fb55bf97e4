#include "device/spirv/Cycles.h"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace hipshot;

SmallVector<spirv::CallCycle> spirv::findCycles(Module &M) {
  CallGraph Graph(M);
  SmallVector<CallCycle> Cycles;
  for (auto Group = scc_begin(&Graph); !Group.isAtEnd(); ++Group)
    if (Group.hasCycle())
      Cycles.emplace_back(
          map_range(*Group, std::mem_fn(&CallGraphNode::getFunction)));
  return Cycles;
}

SmallVector<CallInst *> spirv::callsInto(Function &F,
                                         const CallCycle &Members) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && is_contained(Members, Call->getCalledFunction()))
      Calls.push_back(Call);
  return Calls;
}
