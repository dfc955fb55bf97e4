// Submits runs of launches by the cheapest means at hand: one cached graph,
// several shorter ones, or directly. One for each stream, since launches of one
// graph never overlap.
#pragma once

#include "gather/CachedGraph.h"
#include "gather/Clock.h"

#include <unordered_map>

namespace hipshot::gather {

class GraphCache {
public:
  /// The driver's device-wide wait slows down as graphs pile up. Every stream
  /// may keep the least, and more while the process has room.
  static constexpr size_t LeastGraphs = 8, MostGraphs = 192,
                          ProcessGraphs = 384;

  GraphCache(Device &On, Channel &To)
      : On(On), To(To), Costs(On.traits().Costs) {}
  ~GraphCache();

  /// Position is how many launches of the burst came before. A lone launch goes
  /// by graph only to an idle stream, since that slows a busy one down. After
  /// an error, the other launches are still submitted.
  Status submit(Launches Work, size_t Position, bool StreamIsIdle);
  /// Builds the graph that the last submit() lacked most, if it has paid for
  /// itself, and spreads one that has settled. That call's launches must still
  /// exist.
  void learn();

private:
  struct Entry {
    std::unique_ptr<CachedGraph> Graph;
    uint64_t LastUse = 0;
  };
  struct Sighting {
    uint64_t Key = 0;
    unsigned Count = 0;
  };

  Status submitPart(Launches Work, size_t Position);
  Status submitDirectly(Dispatch Work);
  bool submitAsGraph(Launches Work, size_t Position);
  CachedGraph *find(uint64_t Key, Launches Work);
  /// Asks for a graph under Key once Evidence has recurred.
  void want(uint64_t Key, uint64_t Evidence, Launches Work);
  bool makeRoom();
  Time costOf(Launches Work) const;

  Device &On;
  Channel &To;
  const GatherCosts &Costs;
  std::unordered_map<uint64_t, Entry> Graphs;
  /// The device's settingsEpoch() for which they were built.
  uint64_t Settings = 0;
  uint64_t Uses = 0;
  Sighting Sightings[512];
  /// Time that may be spent on building, out of what has been saved.
  Time Credit{};
  Launches Wanted;
  uint64_t WantedKey = 0;
  CachedGraph *Settled = nullptr;
  /// Whether the next launch follows just the kernel that the chain rule saw.
  /// After a refusal it follows an earlier one, and after a spread graph
  /// several.
  bool FollowsItsPredecessor = true;
};

} // namespace hipshot::gather
