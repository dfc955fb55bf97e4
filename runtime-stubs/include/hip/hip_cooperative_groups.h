// Cooperative groups: the grid, the block, tiles of it, and the lanes that run
// together.
#pragma once

#include <hipshot/macros/hide.h>

#include <hip/hip_runtime.h>

#if defined(__HIP__)

#include <hipshot/device/groups.h>

namespace cooperative_groups {

class thread_block : public thread_group {
public:
  __HIPSHOT_DEVICE thread_block() : thread_group(0) {}

  static __HIPSHOT_DEVICE void sync() { __syncthreads(); }
  static __HIPSHOT_DEVICE unsigned thread_rank() {
    return __hipshot::rankInBlock();
  }
  static __HIPSHOT_DEVICE unsigned size() {
    return __hipshot::threadsInBlock();
  }
  static __HIPSHOT_DEVICE unsigned num_threads() { return size(); }
  static __HIPSHOT_DEVICE dim3 group_index() { return blockIdx; }
  static __HIPSHOT_DEVICE dim3 thread_index() { return threadIdx; }
  static __HIPSHOT_DEVICE dim3 group_dim() { return blockDim; }
  static __HIPSHOT_DEVICE dim3 dim_threads() { return blockDim; }
};

class grid_group : public thread_group {
public:
  __HIPSHOT_DEVICE grid_group() : thread_group(Span::Grid) {}

  __HIPSHOT_DEVICE void sync() const { __hipshot::waitForGridIf(is_valid()); }
  __HIPSHOT_DEVICE bool is_valid() const { return __hipshot::isCooperative(); }

  __HIPSHOT_DEVICE unsigned long long block_rank() const {
    return __hipshot::rankOfBlock();
  }
  __HIPSHOT_DEVICE unsigned long long num_blocks() const {
    return __hipshot::blocksInGrid();
  }
  __HIPSHOT_DEVICE unsigned long long thread_rank() const {
    return __hipshot::rankInGrid();
  }
  __HIPSHOT_DEVICE unsigned long long size() const {
    return __hipshot::threadsInGrid();
  }
  __HIPSHOT_DEVICE unsigned long long num_threads() const { return size(); }
  __HIPSHOT_DEVICE dim3 group_dim() const { return gridDim; }
};

/// No launch spans several devices, so this is never valid.
class multi_grid_group : public grid_group {
public:
  __HIPSHOT_DEVICE multi_grid_group() { Extent = Span::Devices; }

  __HIPSHOT_DEVICE void sync() const { __hipshot::target::trap(); }
  __HIPSHOT_DEVICE bool is_valid() const { return false; }
  __HIPSHOT_DEVICE unsigned num_grids() const { return 1; }
  __HIPSHOT_DEVICE unsigned grid_rank() const { return 0; }
};

/// Size neighbouring lanes. Parent is accepted for compatibility.
template <unsigned Size, class Parent = void>
class thread_block_tile : public thread_block_tile<Size, void> {
public:
  __HIPSHOT_DEVICE thread_block_tile(const thread_block_tile<Size> &Tile)
      : thread_block_tile<Size>(Tile) {}
};

template <unsigned Size>
class thread_block_tile<Size, void> : public __hipshot::LaneGroup {
  static_assert(Size > 0 && (Size & (Size - 1)) == 0,
                "a tile's size is a power of two");
#if defined(__HIP_DEVICE_COMPILE__)
  static_assert(Size <= warpSize, "a tile cannot be larger than a warp");
#endif

public:
  __HIPSHOT_DEVICE thread_block_tile(unsigned ParentRank, unsigned ParentSize)
      : LaneGroup(__hipshot::tileLanes(Size), ParentRank / Size,
                  (ParentSize + Size - 1) / Size) {}

  static __HIPSHOT_HOST_DEVICE constexpr unsigned size() { return Size; }
  static __HIPSHOT_HOST_DEVICE constexpr unsigned num_threads() { return Size; }
  static __HIPSHOT_DEVICE unsigned thread_rank() {
    return __hipshot::rankInBlock() % Size;
  }

#define __HIPSHOT_SHUFFLE(Name)                                                \
  template <class Type>                                                        \
  __HIPSHOT_DEVICE Type Name(Type Value, int Operand) const {                  \
    return __##Name##_sync(Lanes, Value, Operand, Size);                       \
  }
  __HIPSHOT_SHUFFLE(shfl)
  __HIPSHOT_SHUFFLE(shfl_up)
  __HIPSHOT_SHUFFLE(shfl_down)
  __HIPSHOT_SHUFFLE(shfl_xor)
#undef __HIPSHOT_SHUFFLE
};

/// Any set of lanes of one warp.
class coalesced_group : public __hipshot::LaneGroup {
public:
  using LaneGroup::LaneGroup;

  template <class Type> __HIPSHOT_DEVICE Type shfl(Type Value, int Rank) const {
    return __shfl_sync(Lanes, Value, __hipshot::nthLane(Lanes, Rank % size()));
  }
  template <class Type>
  __HIPSHOT_DEVICE Type shfl_up(Type Value, unsigned Distance) const {
    unsigned Rank = thread_rank();
    return shfl(Value, Distance <= Rank ? Rank - Distance : Rank);
  }
  template <class Type>
  __HIPSHOT_DEVICE Type shfl_down(Type Value, unsigned Distance) const {
    unsigned Rank = thread_rank();
    return shfl(Value, Distance < size() - Rank ? Rank + Distance : Rank);
  }
};

__HIPSHOT_DEVICE grid_group this_grid() { return {}; }

__HIPSHOT_DEVICE multi_grid_group this_multi_grid() { return {}; }

__HIPSHOT_DEVICE thread_block this_thread_block() { return {}; }

__HIPSHOT_DEVICE thread_group this_thread() {
  return thread_group(__lanemask_eq());
}

__HIPSHOT_DEVICE coalesced_group coalesced_threads() {
  return coalesced_group(__activemask(), 0, 1);
}

template <unsigned Size, class Parent>
__HIPSHOT_DEVICE thread_block_tile<Size, Parent>
tiled_partition(const Parent &Group) {
  return thread_block_tile<Size>(Group.thread_rank(), Group.size());
}

/// Size is a power of two no larger than a warp.
__HIPSHOT_DEVICE thread_group tiled_partition(const thread_group &,
                                              unsigned Size) {
  return thread_group(__hipshot::tileLanes(Size));
}

__HIPSHOT_DEVICE coalesced_group tiled_partition(const coalesced_group &Group,
                                                 unsigned Size) {
  unsigned Tile = Group.thread_rank() / Size;
  return coalesced_group(Group.lanesMatching(Tile), Tile,
                         (Group.size() + Size - 1) / Size);
}

__HIPSHOT_DEVICE coalesced_group
labeled_partition(const __hipshot::LaneGroup &Group, int Label) {
  return coalesced_group(Group.lanesMatching(Label), 0, 1);
}

__HIPSHOT_DEVICE coalesced_group
binary_partition(const __hipshot::LaneGroup &Group, bool Predicate) {
  return coalesced_group(Group.lanesMatching(Predicate), Predicate, 2);
}

template <class Group> __HIPSHOT_DEVICE void sync(const Group &Threads) {
  Threads.sync();
}

template <class Group>
__HIPSHOT_DEVICE unsigned thread_rank(const Group &Threads) {
  return Threads.thread_rank();
}

template <class Group>
__HIPSHOT_DEVICE unsigned group_size(const Group &Threads) {
  return Threads.size();
}

} // namespace cooperative_groups

#endif

#include <hipshot/macros/restore.h>
