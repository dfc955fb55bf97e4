#include "plan/Optimiser.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <bitset>
#include <cstdlib>
#include <random>

using namespace hipshot::optimiser;

namespace {

using Graph = std::vector<Node>;
using Indices = std::vector<uint32_t>;

Node node(Kind Freedom, std::vector<Access> Accesses = {}) {
  return {Freedom, Fate::Kept, std::move(Accesses), {}};
}
Node fill(uintptr_t Begin, uintptr_t End) {
  return node(Kind::Removable, {{Begin, End, Access::Overwrite}});
}
Node copy(uintptr_t To, uintptr_t From, uintptr_t Size) {
  return node(Kind::Removable, {{To, To + Size, Access::Overwrite},
                                {From, From + Size, Access::Read}});
}
Node kernel(uintptr_t Writes, uintptr_t Reads) {
  return node(Kind::Movable, {{Writes, Writes + 1, Access::Write},
                              {Reads, Reads + 1, Access::Read}});
}
Node after(Indices Predecessors, Node Added) {
  Added.Predecessors = std::move(Predecessors);
  return Added;
}
Graph chain(Graph Nodes) {
  for (uint32_t Index = 1; Index < Nodes.size(); ++Index)
    Nodes[Index].Predecessors = {Index - 1};
  return Nodes;
}

Indices survivors(const Graph &Nodes) {
  const Graph Result = optimise(Nodes);
  Indices Kept;
  for (uint32_t Index = 0; Index < Result.size(); ++Index)
    if (Result[Index].Outcome == Fate::Kept)
      Kept.push_back(Index);
  return Kept;
}

TEST(Optimiser, RemovesAFillThatSeveralCoverTogether) {
  EXPECT_EQ(survivors(chain({fill(0, 8), fill(0, 4), copy(4, 20, 4)})),
            (Indices{1, 2}));
  EXPECT_EQ(
      survivors({fill(0, 8), after({0}, fill(0, 4)), after({0}, fill(4, 8))}),
      (Indices{1, 2}));
}

TEST(Optimiser, RemovesWhatOnlyDeadCopiesRead) {
  EXPECT_EQ(
      survivors(chain({fill(0, 4), copy(4, 0, 4), copy(8, 4, 4), fill(0, 12)})),
      Indices{3});
}

TEST(Optimiser, RemovesAcrossAnyLengthOfChain) {
  Graph Nodes(5 * WindowSize, kernel(10, 11));
  Nodes.front() = Nodes.back() = fill(0, 4);
  EXPECT_EQ(survivors(chain(Nodes)).front(), 1u);
  EXPECT_EQ(survivors(chain(Graph(5 * WindowSize, fill(0, 4)))).size(), 1u);
}

TEST(Optimiser, KeepsAFillThatMayBeSeen) {
  for (const Node &Between : {kernel(9, 3), node(Kind::Opaque), copy(9, 3, 1)})
    EXPECT_EQ(survivors(chain({fill(0, 4), Between, fill(0, 4)})).size(), 3u);
  EXPECT_EQ(survivors(chain({fill(0, 4), fill(1, 4)})).size(), 2u);
}

TEST(Optimiser, AKernelNeitherCoversNorDies) {
  EXPECT_EQ(survivors(chain({fill(0, 1), kernel(0, 9)})).size(), 2u);
  EXPECT_EQ(survivors(chain({kernel(0, 9), fill(0, 1)})).size(), 2u);
}

TEST(Optimiser, ACoverMustPrecedeTheReader) {
  EXPECT_EQ(
      survivors({fill(0, 4), after({0}, fill(0, 4)), after({0}, kernel(9, 0))})
          .size(),
      3u);
}

TEST(Optimiser, SplitsInterleavedPipelines) {
  const Graph Result =
      optimise(chain({kernel(1, 0), kernel(5, 0), kernel(2, 1), kernel(6, 5)}));
  EXPECT_EQ(Result[1].Predecessors, Indices{});
  EXPECT_EQ(Result[2].Predecessors, Indices{0});
  EXPECT_EQ(Result[3].Predecessors, Indices{1});
}

// The rest compares with a model that applies the rules byte by byte.

constexpr uint32_t MaxNodes = 3 * WindowSize, MemorySize = 32;
using Closure = std::vector<std::bitset<MaxNodes>>;

Closure ancestors(const Graph &Nodes) {
  Closure Sets(Nodes.size());
  for (size_t Index = 0; Index < Nodes.size(); ++Index)
    for (uint32_t From : Nodes[Index].Predecessors)
      (Sets[Index] |= Sets[From]).set(From);
  return Sets;
}

class Model {
public:
  explicit Model(const Graph &Nodes) : Nodes(Nodes), Before(ancestors(Nodes)) {
    for (const Node &Each : Nodes) {
      Bytes &Masks = Uses.emplace_back();
      for (const auto &[Begin, End, How] : Each.Accesses) {
        const uint64_t Mask = (1ULL << End) - (1ULL << Begin);
        (How == Access::Read ? Masks.Read : Masks.Written) |= Mask;
        Masks.Overwritten |= How == Access::Overwrite ? Mask : 0;
      }
      if (Each.Freedom == Kind::Opaque)
        Masks = {~0ULL, ~0ULL, 0};
    }
  }

  bool wasOrdered(size_t A, size_t B) const { return Before[B][A]; }

  bool conflict(size_t A, size_t B) const {
    return (Uses[A].Written & (Uses[B].Read | Uses[B].Written)) ||
           (Uses[A].Read & Uses[B].Written);
  }

  bool mustStayOrdered(size_t A, size_t B) const {
    return wasOrdered(A, B) &&
           (conflict(A, B) ||
            std::max(Nodes[A].Freedom, Nodes[B].Freedom) >= Kind::Ordered);
  }

  bool hasRace() const {
    for (size_t B = 0; B < Nodes.size(); ++B)
      for (size_t A = 0; A < B; ++A)
        if (!wasOrdered(A, B) && conflict(A, B))
          return true;
    return false;
  }

  /// Whether no schedule of the Live nodes can see what Writer writes.
  bool isDead(size_t Writer, const Indices &Live) const {
    uint64_t Seen = ~0ULL;
    Indices Covers;
    for (uint32_t Other : Live) {
      if (wasOrdered(Writer, Other) &&
          (Uses[Other].Overwritten & Uses[Writer].Written)) {
        Covers.push_back(Other);
        Seen &= ~Uses[Other].Overwritten;
      }
    }
    for (uint32_t Reader : Live) {
      if (Reader == Writer || wasOrdered(Reader, Writer))
        continue;
      uint64_t Read = Uses[Reader].Read & Uses[Writer].Written;
      for (size_t I = 0; Read != 0 && I < Covers.size(); ++I)
        if (wasOrdered(Covers[I], Reader))
          Read &= ~Uses[Covers[I]].Overwritten;
      Seen |= Read;
    }
    return Nodes[Writer].Freedom == Kind::Removable &&
           (Seen & Uses[Writer].Written) == 0;
  }

private:
  struct Bytes {
    uint64_t Read = 0, Written = 0, Overwritten = 0;
  };

  const Graph &Nodes;
  Closure Before;
  std::vector<Bytes> Uses;
};

Graph randomGraph(unsigned Seed, uint32_t MaxCount) {
  std::mt19937 Random(Seed);
  auto Below = [&](uint32_t Limit) { return uint32_t(Random() % Limit); };
  const uint32_t Longest = 1 + Below(MemorySize / 2), Branching = Below(60);
  auto Range = [&](Access::Mode How) {
    const uint32_t Size = 1 + Below(Longest), Begin = Below(MemorySize - Size);
    return Access{Begin, Begin + Size, How};
  };
  auto AnyNode = [&] {
    const uint32_t Roll = Below(40);
    if (Roll < 16)
      return node(Kind::Removable, {Range(Access::Overwrite)});
    if (Roll < 24)
      return node(Kind::Removable, {Range(Access::Overwrite), Range({})});
    if (Roll < 26)
      return node(Kind::Removable, {Range(Access::Write)});
    if (Roll < 36)
      return node(Kind::Movable, {Range(Access::Write), Range({})});
    if (Roll < 37)
      return node(Kind::Ordered, {Range(Access::Overwrite)});
    return node(Roll < 38 ? Kind::Opaque : Kind::Removable);
  };

  Graph Nodes(1 + Below(MaxCount));
  std::ranges::generate(Nodes, AnyNode);
  // Forks and joins around a chain, sometimes with a few arbitrary edges.
  Indices Sinks{0};
  for (uint32_t Index = 1; Index < Nodes.size(); ++Index) {
    Indices &From = Nodes[Index].Predecessors;
    if (Below(100) >= Branching)
      From = Sinks;
    else
      for (uint32_t Count = Below(2) + Seed % 2; Count > 0; --Count)
        From.push_back(Index - 1 - Below(std::min(Index, Seed % 4 ? 4 : ~0u)));
    for (uint32_t Predecessor : From)
      std::erase(Sinks, Predecessor);
    Sinks.push_back(Index);
  }
  return Nodes;
}

void checkAgainstModel(const Graph &Nodes) {
  const Model Rules(Nodes);
  const Graph Result = optimise(Nodes);
  const Indices Live = survivors(Nodes);
  const bool OneWindow = Nodes.size() <= WindowSize;
  const bool FindsAll = OneWindow && !Rules.hasRace();

  Graph Least(Nodes.size());
  for (uint32_t B : Live)
    for (uint32_t A : Live)
      if (Rules.mustStayOrdered(A, B))
        Least[B].Predecessors.push_back(A);
  const Closure Needed = ancestors(Least), Got = ancestors(Result),
                Allowed = ancestors(Nodes);

  for (size_t Index = 0; Index < Nodes.size(); ++Index) {
    const bool Kept = Result[Index].Outcome == Fate::Kept;
    if (!Kept || FindsAll)
      ASSERT_NE(Kept, Rules.isDead(Index, Live)) << "node " << Index;
    ASSERT_TRUE((Needed[Index] & ~Got[Index]).none()) << "node " << Index;
    ASSERT_TRUE((Got[Index] & ~(OneWindow ? Needed : Allowed)[Index]).none())
        << "node " << Index;
    for (uint32_t From : Result[Index].Predecessors)
      ASSERT_TRUE(Result[From].Outcome != Fate::Removed &&
                  Result[Index].Outcome != Fate::Removed);
  }
}

void checkRandomGraphs(unsigned Count, uint32_t MaxCount) {
  if (const char *Factor = std::getenv("HIPSHOT_TEST_ROUNDS"))
    Count *= std::stoi(Factor);
  for (unsigned Seed = 0; Seed < Count; ++Seed)
    ASSERT_NO_FATAL_FAILURE(checkAgainstModel(randomGraph(Seed, MaxCount)))
        << "seed " << Seed;
}

TEST(Optimiser, SmallGraphsMatchTheModel) { checkRandomGraphs(4000, 16); }

TEST(Optimiser, GraphsOfSeveralWindowsObeyTheRules) {
  checkRandomGraphs(40, MaxNodes);
}

} // namespace
