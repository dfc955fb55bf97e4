// An access is open from when a lane makes it until the lanes next meet. A
// meeting in a branch closes nothing for the lanes that went another way, so
// the accesses of a split's region are open again at its joins.

#include "device/wave/Exchanges.h"

#include "llvm/Support/Debug.h"

using namespace llvm;
using namespace hipshot::wave;

#define DEBUG_TYPE "hipshot-lockstep"

namespace {

/// By number, each with the outermost loop that has begun a new turn since.
using OpenAccesses = std::map<unsigned, const Loop *>;

class MeetingPlanner {
public:
  MeetingPlanner(ArrayRef<Access> Accesses, const Branches &Flow,
                 Overlaps &Pairs, Plan &Wanted);
  void run();

private:
  OpenAccesses openOnEntry(BasicBlock *Block);
  /// Returns an earlier block if it was given a meeting, and must be seen
  /// again.
  BasicBlock *visit(BasicBlock *Block);
  BasicBlock *bestBlockFor(BasicBlock *Block, const OpenAccesses &Conflicts);

  ArrayRef<Access> Accesses;
  const Branches &Flow;
  Overlaps &Pairs;
  Plan &Wanted;
  DenseMap<const Instruction *, SmallVector<unsigned, 1>> Made;
  DenseMap<const BasicBlock *, std::vector<unsigned>> Reopened;
  DenseMap<const BasicBlock *, OpenAccesses> OpenOnExit;
  bool Settled = false;
};

} // namespace

MeetingPlanner::MeetingPlanner(ArrayRef<Access> Accesses, const Branches &Flow,
                               Overlaps &Pairs, Plan &Wanted)
    : Accesses(Accesses), Flow(Flow), Pairs(Pairs), Wanted(Wanted) {
  DenseMap<const BasicBlock *, SmallVector<unsigned>> InBlock;
  for (auto [Number, Each] : enumerate(Accesses)) {
    Made[Each.At].push_back(Number);
    InBlock[Each.At->getParent()].push_back(Number);
  }
  for (const Split &Each : Flow.splits())
    for (auto [Join, After] : Each.Joins)
      for (BasicBlock *Block : Each.Region.getArrayRef().take_front(After))
        append_range(Reopened[Join], InBlock.lookup(Block));
}

OpenAccesses MeetingPlanner::openOnEntry(BasicBlock *Block) {
  OpenAccesses Open;
  auto Add = [&](unsigned Number, const Loop *Repeated) {
    const Loop *&Known = Open[Number];
    if (Repeated && (!Known || Repeated->contains(Known)))
      Known = Repeated;
  };
  for (unsigned Number : Reopened[Block])
    Add(Number, nullptr);
  for (BasicBlock *From : predecessors(Block)) {
    const Loop *L =
        Flow.isBackEdge(From, Block) ? Flow.Loops.getLoopFor(Block) : nullptr;
    for (auto [Number, Repeated] : OpenOnExit[From]) {
      Add(Number, Repeated);
      if (L && L->contains(Accesses[Number].At))
        Add(Number, L);
    }
  }
  return Open;
}

/// Block, or a dominator at whose end a meeting is cheaper and does as well.
BasicBlock *MeetingPlanner::bestBlockFor(BasicBlock *Block,
                                         const OpenAccesses &Conflicts) {
  auto CostOf = [&](BasicBlock *Each) {
    return std::pair(Flow.depthOf(Each), Flow.Loops.getLoopDepth(Each));
  };
  auto FollowsAll = [&](BasicBlock *Each) {
    return all_of(Conflicts, [&](auto &Conflict) {
      auto [Number, Repeated] = Conflict;
      unsigned Position = Flow.positionOf(Accesses[Number].At->getParent());
      return OpenOnExit[Each].contains(Number) &&
             (Position <= Flow.positionOf(Each) ||
              (Repeated && Repeated->contains(Each) &&
               Position >= Flow.positionOf(Block)));
    });
  };
  BasicBlock *Best = Block;
  for (DomTreeNode *Node = Flow.Dominators.getNode(Block)->getIDom();
       Node && FollowsAll(Node->getBlock()); Node = Node->getIDom()) {
    BasicBlock *Above = Node->getBlock();
    const Loop *L = Flow.Loops.getLoopFor(Above);
    if ((!L || L->contains(Block)) && CostOf(Above) < CostOf(Best) &&
        !Wanted.NoWaiting.contains(Above->getTerminator()))
      Best = Above;
  }
  return Best;
}

BasicBlock *MeetingPlanner::visit(BasicBlock *Block) {
  OpenAccesses Open = openOnEntry(Block);
  for (Instruction &I : *Block) {
    if (Wanted.Meetings.contains(&I) || roleOf(I).OrdersMemory)
      Open.clear();
    auto Numbers = Made.lookup(&I);
    OpenAccesses Conflicts;
    for (unsigned Later : Numbers)
      for (auto [Earlier, Repeated] : Open)
        if (Pairs.conflict(Earlier, Later, Repeated))
          Conflicts[Earlier] = Repeated;
    if (!Conflicts.empty()) {
      LLVM_DEBUG(dbgs() << "lanes may exchange from"
                        << *Accesses[Conflicts.begin()->first].At << "\n  to"
                        << I << '\n');
      BasicBlock *Best = bestBlockFor(Block, Conflicts);
      if (Best != Block && Wanted.Meetings.insert(Best->getTerminator()))
        return Best;
      Wanted.Meetings.insert(&I);
      Open.clear();
    }
    for (unsigned Number : Numbers)
      Open.try_emplace(Number);
  }
  if (OpenOnExit[Block] != Open) {
    OpenOnExit[Block] = std::move(Open);
    Settled = false;
  }
  return nullptr;
}

void MeetingPlanner::run() {
  while (!std::exchange(Settled, true)) {
    for (size_t Next = 0; Next != Flow.order().size();) {
      BasicBlock *Earlier = visit(Flow.order()[Next]);
      Next = Earlier ? Flow.positionOf(Earlier) : Next + 1;
    }
  }
}

void hipshot::wave::planMeetings(ArrayRef<Access> Accesses,
                                 const Branches &Flow, Overlaps &Pairs,
                                 Plan &Wanted) {
  MeetingPlanner(Accesses, Flow, Pairs, Wanted).run();
}

#undef DEBUG_TYPE
