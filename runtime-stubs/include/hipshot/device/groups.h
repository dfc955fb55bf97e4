// What the kinds of cooperative group share.
#pragma once

#include <hipshot/device/grid.h>
#include <hipshot/device/warp.h>

namespace __hipshot {

/// The aligned run of Size lanes that holds the caller.
__HIPSHOT_DEVICE LaneMask tileLanes(unsigned Size) {
  return ~0ull >> (64 - Size) << (__lane_id() % warpSize & ~(Size - 1));
}

__HIPSHOT_DEVICE unsigned nthLane(LaneMask Lanes, unsigned Rank) {
  for (; Rank != 0; --Rank)
    Lanes &= Lanes - 1;
  return __builtin_ctzll(Lanes);
}

/// Renumbers a set of lanes by their ranks within Lanes.
__HIPSHOT_DEVICE LaneMask toRanks(LaneMask Set, LaneMask Lanes) {
  unsigned First = __builtin_ctzll(Lanes);
  if (((Lanes >> First) + 1 & Lanes >> First) == 0)
    return Set >> First;
  LaneMask Ranks = 0;
  for (unsigned Rank = 0; Lanes != 0; ++Rank, Lanes &= Lanes - 1)
    Ranks |= (Set >> __builtin_ctzll(Lanes) & 1) << Rank;
  return Ranks;
}

} // namespace __hipshot

namespace cooperative_groups {

/// Some lanes of one warp, the block, or the grid.
class thread_group {
public:
  __HIPSHOT_DEVICE explicit thread_group(__hipshot::LaneMask Lanes)
      : Lanes(Lanes) {}

  __HIPSHOT_DEVICE void sync() const {
    if (Lanes)
      __syncwarp(Lanes);
    else if (Extent == Span::Block)
      __syncthreads();
    else
      __hipshot::waitForGridIf(is_valid());
  }
  __HIPSHOT_DEVICE unsigned thread_rank() const {
    if (Lanes)
      return __builtin_popcountll(Lanes & __lanemask_lt());
    return Extent == Span::Block ? __hipshot::rankInBlock()
                                 : unsigned(__hipshot::rankInGrid());
  }
  __HIPSHOT_DEVICE unsigned size() const {
    if (Lanes)
      return __builtin_popcountll(Lanes);
    return Extent == Span::Block ? __hipshot::threadsInBlock()
                                 : unsigned(__hipshot::threadsInGrid());
  }
  __HIPSHOT_DEVICE unsigned num_threads() const { return size(); }
  __HIPSHOT_DEVICE bool is_valid() const {
    return Extent == Span::Block ||
           (Extent == Span::Grid && __hipshot::isCooperative());
  }

protected:
  enum class Span { Block, Grid, Devices };
  __HIPSHOT_DEVICE explicit thread_group(Span Extent) : Extent(Extent) {}

  /// Empty for all the threads of Extent.
  __hipshot::LaneMask Lanes = 0;
  Span Extent = Span::Block;
};

} // namespace cooperative_groups

namespace __hipshot {

/// Some lanes of one warp, one of Count groups made from the same parent.
class LaneGroup : public cooperative_groups::thread_group {
public:
  __HIPSHOT_DEVICE LaneGroup(LaneMask Lanes, unsigned Rank, unsigned Count)
      : thread_group(Lanes), Rank(Rank), Count(Count) {
    __builtin_assume(Lanes != 0);
  }

  __HIPSHOT_DEVICE void sync() const { __syncwarp(Lanes); }
  __HIPSHOT_DEVICE unsigned meta_group_rank() const { return Rank; }
  __HIPSHOT_DEVICE unsigned meta_group_size() const { return Count; }

  __HIPSHOT_DEVICE int any(int Predicate) const {
    return __any_sync(Lanes, Predicate);
  }
  __HIPSHOT_DEVICE int all(int Predicate) const {
    return __all_sync(Lanes, Predicate);
  }
  __HIPSHOT_DEVICE LaneMask ballot(int Predicate) const {
    return toRanks(__ballot_sync(Lanes, Predicate), Lanes);
  }
  template <class Type> __HIPSHOT_DEVICE LaneMask match_any(Type Value) const {
    return toRanks(lanesMatching(Value), Lanes);
  }
  template <class Type>
  __HIPSHOT_DEVICE LaneMask match_all(Type Value, int &AllEqual) const {
    return toRanks(__match_all_sync(Lanes, Value, &AllEqual), Lanes);
  }

  template <class Type>
  __HIPSHOT_DEVICE LaneMask lanesMatching(Type Value) const {
    return __match_any_sync(Lanes, Value);
  }

private:
  unsigned Rank, Count;
};

} // namespace __hipshot
