// The graph optimiser's CPU time for 10,000 and 100,000 nodes.
//
// Prints "shape_count us", the median of several runs.
//   chain   kernels, fills and copies on 64 buffers, one after another
//   fills   a chain of fills that each have a buffer of their own
//   wide    one node, then all the others side by side, then their join
//   random  each node follows one to three of any before it
#include "plan/Optimiser.h"

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <numeric>
#include <random>
#include <string>

using namespace hipshot::optimiser;

static std::vector<Node> makeGraph(const std::string &Shape, uint32_t Count) {
  std::mt19937 Random(1);
  auto Use = [](uintptr_t Buffer, Access::Mode How) {
    return Access{Buffer * 4096, Buffer * 4096 + 1024, How};
  };
  std::vector<Node> Nodes(Count);
  for (uint32_t Index = 0; Index < Count; ++Index) {
    Node &Each = Nodes[Index];
    const bool IsKernel = Shape != "fills" && Random() % 2;
    Each.Freedom = IsKernel ? Kind::Movable : Kind::Removable;
    Each.Accesses = {Use(Shape == "fills" ? Index : Random() % 64,
                         IsKernel ? Access::Write : Access::Overwrite)};
    if (Shape != "fills" && (IsKernel || Random() % 2))
      Each.Accesses.push_back(Use(Random() % 64, Access::Read));

    if (Index == 0)
      continue;
    if (Shape == "random")
      for (unsigned Edges = 1 + Random() % 3; Edges > 0; --Edges)
        Each.Predecessors.push_back(Random() % Index);
    else
      Each.Predecessors = {Shape == "wide" ? 0 : Index - 1};
  }
  if (Shape == "wide") {
    std::vector<uint32_t> &Joined = Nodes.back().Predecessors;
    Joined.resize(Count - 2);
    std::iota(Joined.begin(), Joined.end(), 1);
  }
  return Nodes;
}

static double cpuMicroseconds() {
  timespec Now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &Now);
  return Now.tv_sec * 1e6 + Now.tv_nsec / 1e3;
}

int main() {
  constexpr int Samples = 7;
  for (const char *Shape : {"chain", "fills", "wide", "random"}) {
    const std::vector<Node> Graphs[] = {makeGraph(Shape, 10000),
                                        makeGraph(Shape, 100000)};
    std::vector<double> Times[2];
    for (int Run = 0; Run < 2 * Samples; ++Run) {
      std::vector<Node> Nodes = Graphs[Run % 2];
      const double Start = cpuMicroseconds();
      Nodes = optimise(std::move(Nodes));
      Times[Run % 2].push_back(cpuMicroseconds() - Start);
    }
    for (int Size : {0, 1}) {
      std::ranges::sort(Times[Size]);
      std::printf("%s_%zu %.0f\n", Shape, Graphs[Size].size(),
                  Times[Size][Samples / 2]);
    }
  }
}
