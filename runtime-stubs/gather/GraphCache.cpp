#include "gather/GraphCache.h"

#include "gather/Hash.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace hipshot::gather {

static constexpr Time MostCredit = 10ms;
static constexpr unsigned SightingsNeeded = 3;
/// A graph is replaced only after this many submissions without it.
static constexpr uint64_t StaleAfter = 4096;
/// Runs this long, this early in a burst, may get a graph for their position.
static constexpr size_t ShortestPlaced = 8, LatestPlaced = 512;

static std::atomic<size_t> LiveGraphs = 0;

Time GraphCache::costOf(Launches Work) const {
  return Costs.Graph + Costs.Node * Work.size();
}

static uint64_t hashKernels(Launches Work) {
  uint64_t Hash = 0;
  for (const Dispatch &Each : Work)
    Hash = mix(Hash, reinterpret_cast<uintptr_t>(Each.Entry) +
                         (Each.Attributes.Chained && &Each != Work.data()));
  return Hash;
}

static uint64_t hashArguments(uint64_t Hash, Launches Work) {
  for (const Dispatch &Each : Work)
    Hash = mix(
        Hash + Each.Shape.Grid.volume(),
        std::hash<std::string_view>()(
            {static_cast<const char *>(Each.Arguments), Each.ArgumentBytes}));
  return Hash;
}

GraphCache::~GraphCache() { LiveGraphs -= Graphs.size(); }

CachedGraph *GraphCache::find(uint64_t Key, Launches Work) {
  auto Found = Graphs.find(Key);
  if (Found == Graphs.end() || !Found->second.Graph ||
      !Found->second.Graph->fits(Work))
    return nullptr;
  Found->second.LastUse = Uses;
  return Found->second.Graph.get();
}

void GraphCache::want(uint64_t Key, uint64_t Evidence, Launches Work) {
  Sighting &Seen = Sightings[Evidence % std::size(Sightings)];
  Seen = {Evidence, Seen.Key == Evidence ? Seen.Count + 1 : 1};
  Time Reserve = Graphs.empty() && Work.size() > 1 ? Costs.FirstGraph : Time();
  if (Seen.Count >= SightingsNeeded && Work.size() > Wanted.size() &&
      costOf(Work) + Reserve <= Credit && !Graphs.contains(Key)) {
    Wanted = Work;
    WantedKey = Key;
  }
}

bool GraphCache::submitAsGraph(Launches Work, size_t Position) {
  // Where a burst repeats with the same arguments at each position, a graph
  // for that position needs no patches.
  bool MayPlace = Work.size() >= ShortestPlaced && Position <= LatestPlaced;
  uint64_t Key = hashKernels(Work), PlacedKey = mix(Key, Position);
  CachedGraph *Placed = MayPlace ? find(PlacedKey, Work) : nullptr;
  CachedGraph *Graph = Placed ? Placed : find(Key, Work);
  if (!Graph) {
    want(Key, Key, Work);
    return false;
  }
  size_t Patched = 0;
  if (!Graph->launch(To, Work, Patched).ok())
    return false;
  if (MayPlace && !Placed && Patched != 0)
    want(PlacedKey, hashArguments(PlacedKey, Work), Work);
  FollowsItsPredecessor = !Graph->isSpread();
  if (Graph->isSettled() && Work.size() > 1)
    Settled = Graph;
  Credit += Costs.SavedByGraph * Work.size() - Costs.SavedDirectly;
  return true;
}

Status GraphCache::submitDirectly(Dispatch Work) {
  Work.Attributes.Chained &= FollowsItsPredecessor;
  Credit += Costs.SavedDirectly;
  Status Result = To.send(Work);
  FollowsItsPredecessor = Result.ok();
  return Result;
}

Status GraphCache::submitPart(Launches Work, size_t Position) {
  if (Work.size() == 1)
    return submitDirectly(Work.front());
  if (submitAsGraph(Work, Position))
    return {};
  size_t Split = std::bit_floor(Work.size() - 1);
  Status First = submitPart(Work.first(Split), Position);
  Status Second = submitPart(Work.subspan(Split), Position + Split);
  return First.ok() ? Second : First;
}

Status GraphCache::submit(Launches Work, size_t Position, bool StreamIsIdle) {
  ++Uses;
  if (uint64_t Now = On.settingsEpoch(); std::exchange(Settings, Now) != Now) {
    LiveGraphs -= Graphs.size();
    Graphs.clear();
  }
  Wanted = {};
  Settled = nullptr;
  Credit = std::min(Credit, MostCredit);
  if (Work.size() == 1 && StreamIsIdle && submitAsGraph(Work, Position))
    return {};
  return submitPart(Work, Position);
}

bool GraphCache::makeRoom() {
  if (Graphs.size() < LeastGraphs ||
      (Graphs.size() < MostGraphs && LiveGraphs < ProcessGraphs))
    return true;
  auto Oldest = std::ranges::min_element(
      Graphs, {}, [](const auto &Each) { return Each.second.LastUse; });
  if (Uses - Oldest->second.LastUse < StaleAfter)
    return false;
  Graphs.erase(Oldest);
  --LiveGraphs;
  return true;
}

void GraphCache::learn() {
  // The repeats that settled it have paid for this.
  if (Settled)
    Settled->spread(On);
  if (Wanted.empty())
    return;
  // Charged even with no room, which keeps the search for it rare.
  Credit -= costOf(Wanted);
  if (!makeRoom())
    return;
  // A refusal is kept too, so that the driver is not asked again.
  Graphs[WantedKey] = {CachedGraph::build(On, Wanted), Uses};
  ++LiveGraphs;
}

} // namespace hipshot::gather
