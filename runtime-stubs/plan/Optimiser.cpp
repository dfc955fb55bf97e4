// One sweep from the last node to the first, a window at a time. Going
// backwards, a dead copy is found before the fill that only it read, so no
// removal calls for a second look.
#include "plan/Optimiser.h"

#include "support/RangeMap.h"

#include <algorithm>
#include <array>
#include <bitset>

namespace hipshot::optimiser {
namespace {

/// Consecutive nodes. Every node of a stage precedes all of the next stage's.
struct Stage {
  uint32_t Begin;
  uint32_t End;
};

/// Returns each node's stage. A node that is ordered with all others, as every
/// node of a chain is, has a stage to itself.
std::vector<Stage> findStages(const std::vector<Node> &Nodes) {
  const uint32_t Count = Nodes.size();
  std::vector<uint32_t> FirstSuccessor(Count, Count);
  std::vector<bool> PrecedesRest(Count);
  // Each node after Index has a predecessor at Reach - 1 or above.
  for (uint32_t Index = Count, Reach = Count; Index-- > 0;) {
    PrecedesRest[Index] = Reach > Index;
    uint32_t OwnReach = 0;
    for (uint32_t Predecessor : Nodes[Index].Predecessors) {
      FirstSuccessor[Predecessor] = Index;
      OwnReach = std::max(OwnReach, Predecessor + 1);
    }
    Reach = std::min(Reach, OwnReach);
  }

  std::vector<Stage> Stages;
  Stages.reserve(Count);
  auto CloseStage = [&](uint32_t End) {
    Stages.resize(End, Stage{uint32_t(Stages.size()), End});
  };
  // Each node before Index has a successor at Reach or below.
  for (uint32_t Index = 0, Reach = 0; Index < Count; ++Index) {
    if (Reach <= Index && PrecedesRest[Index]) {
      CloseStage(Index);
      CloseStage(Index + 1);
    }
    Reach = std::max(Reach, FirstSuccessor[Index]);
  }
  CloseStage(Count);
  return Stages;
}

template <class Predicate>
bool anyOverlap(const Node &A, const Node &B, Predicate Matters) {
  for (const Access &X : A.Accesses)
    for (const Access &Y : B.Accesses)
      if (X.Begin < Y.End && Y.Begin < X.End && Matters(X.How, Y.How))
        return true;
  return false;
}

bool conflict(const Node &A, const Node &B) {
  return anyOverlap(A, B, [](Access::Mode X, Access::Mode Y) {
    return X != Access::Read || Y != Access::Read;
  });
}

bool mayRead(const Node &Reader, const Node &Writer) {
  return Reader.Freedom == Kind::Opaque ||
         anyOverlap(Reader, Writer, [](Access::Mode X, Access::Mode Y) {
           return X == Access::Read && Y != Access::Read;
         });
}

class Sweep {
public:
  explicit Sweep(std::vector<Node> &Nodes)
      : Nodes(Nodes), Stages(findStages(Nodes)), IsExit(Nodes.size()) {}

  void run() {
    for (End = Nodes.size(); End > 0; End = Begin) {
      openWindow();
      for (uint32_t Index = End; Index-- > Begin;)
        removeIfDead(Index);
      for (uint32_t Index = Begin; Index < End; ++Index)
        relink(Index);
    }
  }

private:
  /// Nodes of the window, by their distance from its beginning.
  using NodeSet = std::bitset<WindowSize>;

  /// Takes the most nodes before End that split no stage that would fit.
  void openWindow() {
    Begin = End - std::min(End, WindowSize);
    if (Stages[Begin].Begin != Begin && Stages[Begin].End < End)
      Begin = Stages[Begin].End;
    Entries.reset();
    for (uint32_t Index = Begin; Index < End; ++Index) {
      NodeSet &Own = Ancestors[Index - Begin].reset();
      for (uint32_t Predecessor : Nodes[Index].Predecessors) {
        if (Predecessor >= Begin) {
          (Own |= Ancestors[Predecessor - Begin]).set(Predecessor - Begin);
        } else {
          Entries.set(Index - Begin);
          IsExit[Predecessor] = true;
        }
      }
    }
  }

  /// For First below Second, the two in different stages or in the window.
  bool precedes(uint32_t First, uint32_t Second) const {
    return Second >= Stages[First].End ||
           Ancestors[Second - Begin][First - Begin];
  }

  /// Whether a node that is not ordered with Writer may read what it writes.
  /// If none does, the order of the indices tells which write a read sees.
  bool mayBeRaced(uint32_t Writer) const {
    const auto [First, Last] = Stages[Writer];
    if (First < Begin || Last > End)
      return true;
    for (uint32_t Other = First; Other < Last; ++Other)
      if (Other != Writer &&
          !precedes(std::min(Other, Writer), std::max(Other, Writer)) &&
          mayRead(Nodes[Other], Nodes[Writer]))
        return true;
    return false;
  }

  bool isCovered(uint32_t Index) const {
    return std::ranges::all_of(Nodes[Index].Accesses, [&](const Access &Use) {
      return Use.How == Access::Read ||
             Covers.allOf(Use.Begin, Use.End, [&](uint32_t Cover) {
               return precedes(Index, Cover);
             });
    });
  }

  void removeIfDead(uint32_t Index) {
    Node &Current = Nodes[Index];
    if (Current.Freedom == Kind::Opaque)
      return Covers.clear();

    if (Current.Freedom == Kind::Removable && isCovered(Index) &&
        (Current.Accesses.empty() || !mayBeRaced(Index))) {
      const bool OnBorder = IsExit[Index] || Entries[Index - Begin];
      Current.Outcome = OnBorder ? Fate::Emptied : Fate::Removed;
      Current.Accesses.clear();
      return;
    }
    for (const Access &Use : Current.Accesses)
      if (Use.How == Access::Overwrite && !mayBeRaced(Index))
        Covers.assign(Use.Begin, Use.End, Index);
    for (const Access &Use : Current.Accesses)
      if (Use.How == Access::Read)
        Covers.erase(Use.Begin, Use.End);
  }

  /// Paths to and from other windows run through the exits and the entries.
  bool mustStayOrdered(uint32_t First, uint32_t Second) const {
    const Node &A = Nodes[First], &B = Nodes[Second];
    if (A.Outcome == Fate::Removed || B.Outcome == Fate::Removed)
      return false;
    return Entries[First - Begin] || IsExit[Second] ||
           std::max(A.Freedom, B.Freedom) >= Kind::Ordered || conflict(A, B);
  }

  /// Replaces the edges from the window by the fewest that suffice. From here
  /// on, the node's Ancestors are those in the result.
  void relink(uint32_t Index) {
    std::vector<uint32_t> &Predecessors = Nodes[Index].Predecessors;
    std::erase_if(Predecessors, [&](uint32_t From) { return From >= Begin; });
    NodeSet Undecided = Ancestors[Index - Begin], Kept;
    for (uint32_t From = Index; From-- > Begin;) {
      if (!Undecided[From - Begin] || !mustStayOrdered(From, Index))
        continue;
      Predecessors.push_back(From);
      (Kept |= Ancestors[From - Begin]).set(From - Begin);
      Undecided &= ~Kept;
      if (Undecided.none())
        break;
    }
    Ancestors[Index - Begin] = Kept;
  }

  std::vector<Node> &Nodes;
  const std::vector<Stage> Stages;
  /// The node has a successor in a later window.
  std::vector<bool> IsExit;
  /// For each byte that is overwritten before it is next read: by which node.
  RangeMap Covers;

  uint32_t Begin = 0, End = 0;
  std::array<NodeSet, WindowSize> Ancestors;
  /// The nodes with a predecessor in an earlier window.
  NodeSet Entries;
};

} // namespace

std::vector<Node> optimise(std::vector<Node> Nodes) {
  Sweep(Nodes).run();
  return Nodes;
}

} // namespace hipshot::optimiser
