#include "device/wave/Branches.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/Instructions.h"

#include <map>

using namespace llvm;
using namespace hipshot::wave;

Branches::Branches(Function &F,
                   function_ref<bool(const Instruction &)> Diverges)
    : Dominators(F), Loops(Dominators) {
  orderBlocks(F);
  for (BasicBlock *Block : reverse(Order))
    if (!isa<ReturnInst>(Block->getTerminator()) &&
        all_of(successors(Block), [&](BasicBlock *To) { return isDoomed(To); }))
      Doomed.insert(Block);

  for (BasicBlock *Block : Order) {
    auto Survives = [&](BasicBlock *To) { return !isDoomed(To); };
    if (count_if(successors(Block), Survives) < 2 ||
        !Diverges(*Block->getTerminator()))
      continue;
    for (BasicBlock *Member : Splits.emplace_back(follow(Block)).Region)
      ++Depths[Member];
  }
}

void Branches::orderBlocks(Function &F) {
  // A block's place is that of its loop's header, then its own number.
  DenseMap<BasicBlock *, SmallVector<unsigned, 4>> Places;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F)) {
    Loop *Around = Loops.getLoopFor(Block);
    if (Loops.isLoopHeader(Block))
      Around = Around->getParentLoop();
    auto Place = Places.lookup(Around ? Around->getHeader() : nullptr);
    Place.push_back(Order.size());
    Places[Block] = std::move(Place);
    Order.push_back(Block);
  }
  llvm::sort(Order, [&](BasicBlock *A, BasicBlock *B) {
    return Places.at(A) < Places.at(B);
  });
  for (auto [Position, Block] : enumerate(Order))
    Positions[Block] = Position;
}

const Split *Branches::splitAt(const BasicBlock *Block) const {
  auto Found = partition_point(Splits, [&](const Split &Each) {
    return positionOf(Each.Branch) < positionOf(Block);
  });
  return Found != Splits.end() && Found->Branch == Block ? &*Found : nullptr;
}

Split Branches::follow(BasicBlock *Branch) const {
  Split Result;
  Result.Branch = Branch;
  // The blocks at which lanes wait, each with the way that those lanes took.
  std::map<unsigned, BasicBlock *> Waiting;
  SmallPtrSet<BasicBlock *, 4> Joins;
  auto Join = [&](BasicBlock *Block) {
    Waiting[positionOf(Block)] = Block;
    Joins.insert(Block);
  };
  auto Take = [&](BasicBlock *From, BasicBlock *To, BasicBlock *Way) {
    if (isDoomed(To))
      return;
    if (!isBackEdge(From, To)) {
      if (Waiting.try_emplace(positionOf(To), Way).first->second != Way)
        Join(To);
    } else if (Loop *Repeated = Loops.getLoopFor(To);
               Repeated->contains(Branch)) {
      Result.Region.insert_range(Repeated->blocks());
      SmallVector<BasicBlock *> Exits;
      Repeated->getExitBlocks(Exits);
      for (BasicBlock *Exit : Exits)
        if (!isDoomed(Exit) && !isBackEdge(From, Exit))
          Join(Exit);
    }
  };

  for (BasicBlock *To : successors(Branch))
    Take(Branch, To, To);
  for (bool SomeReturned = false; !Waiting.empty();) {
    auto [Position, Way] = *Waiting.begin();
    BasicBlock *Block = Order[Position];
    if (Joins.contains(Block))
      Result.Joins.push_back({Block, Result.Region.size()});
    if (Waiting.size() == 1 && !SomeReturned)
      break;
    Waiting.erase(Position);
    Result.Region.insert(Block);
    SomeReturned |= succ_empty(Block);
    for (BasicBlock *To : successors(Block))
      Take(Block, To, Way);
  }
  return Result;
}
