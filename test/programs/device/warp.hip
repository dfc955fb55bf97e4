// Shuffles, votes and cooperative groups, with any warp size, in narrower runs
// of lanes and in divergent code.
#include "on-device.h"

#include <hip/hip_cooperative_groups.h>

namespace cg = cooperative_groups;

struct Odd {
  char Bytes[5];
};

/// Pattern, repeated over the warp.
__device__ Word repeated(unsigned char Pattern) {
  return Pattern * 0x0101010101010101ull >> (64 - warpSize);
}

static void checkShuffles() {
  checkOnDevice(1, dim3(16, 8), [] __device__ {
    int Lane = __lane_id(), Place = Lane % 8;
    CHECK(unsigned(Lane) == (threadIdx.y * 16 + threadIdx.x) % warpSize);
    CHECK(__shfl(Lane, 11, 8) == Lane - Place + 3);
    CHECK(__shfl_up(Lane, 3, 8) == (Place < 3 ? Lane : Lane - 3));
    CHECK(__shfl_down(Lane, 3, 8) == (Place > 4 ? Lane : Lane + 3));
    CHECK(__shfl_xor(Lane, 8, 8) == (Lane & ~8));
    CHECK(__shfl_xor_sync(~0ull, Lane + 0.1, 5) == (Lane ^ 5) + 0.1);
    CHECK(__shfl(Odd{{1, 2, 3, 4, char(Lane)}}, -1).Bytes[4] == warpSize - 1);
  });
}

static void checkVotes() {
  checkOnDevice(1, 128, [] __device__ {
    int Lane = __lane_id(), Same = 0;
    CHECK(__match_any(Word(Lane % 4) << 40) == repeated(0x11 << Lane % 4));
    CHECK(__match_all(Lane / 5, &Same) == 0 && !Same);
    CHECK(__reduce_max_sync(~0ull, 5 - Lane) == 5);
    CHECK((__lanemask_lt() | __lanemask_eq() | __lanemask_gt()) ==
          repeated(0xFF));

    Word OddLanes = __ballot(Lane % 2);
    if (Lane % 2) {
      CHECK(__activemask() == repeated(0xAA) && __all(Lane % 2));
      CHECK(__shfl_xor(Lane, 2) == (Lane ^ 2));
      CHECK(__ballot_sync(OddLanes, Lane % 4 == 1) == repeated(0x22));
      CHECK(__reduce_add_sync(OddLanes, 3) == 3 * warpSize / 2);
    }
    CHECK(__ballot(1) == repeated(0xFF));

    __shared__ int Slots[128];
    Slots[threadIdx.x] = Lane;
    __syncwarp();
    CHECK(Slots[threadIdx.x ^ 1] == (Lane ^ 1));
  });
}

__device__ int sumOf(cg::thread_group Group, int *Scratch, int Value) {
  Scratch[Group.thread_rank()] = Value;
  Group.sync();
  int Sum = 0;
  for (unsigned Rank = 0; Rank < Group.size(); ++Rank)
    Sum += Scratch[Rank];
  cg::sync(Group);
  return Sum;
}

static void checkGroups() {
  checkOnDevice(2, dim3(32, 4), [] __device__ {
    __shared__ int Scratch[128];
    cg::thread_block Block = cg::this_thread_block();
    unsigned Rank = Block.thread_rank();
    CHECK(cg::this_grid().thread_rank() == blockIdx.x * 128 + Rank);
    CHECK(sumOf(Block, Scratch, Rank) == 127 * 64);
    CHECK(sumOf(cg::tiled_partition(Block, 4), Scratch + Rank / 4 * 4, 2) == 8);

    cg::thread_block_tile<16> Wide = cg::tiled_partition<16>(Block);
    auto Tile = cg::tiled_partition<8>(Wide);
    CHECK(Tile.thread_rank() == Rank % 8 &&
          Wide.meta_group_rank() == Rank / 16);
    CHECK(Tile.meta_group_size() == 2 &&
          Tile.shfl(Rank, 1) == Rank / 8 * 8 + 1);
    CHECK(Tile.ballot(Rank % 8 < 3) == 7 &&
          Tile.any(Rank == 9) == (Rank / 8 == 1));

    if (Rank % 4 == 1) {
      cg::coalesced_group Active = cg::coalesced_threads();
      unsigned Place = Active.thread_rank();
      CHECK(Active.size() == warpSize / 4 && Place == Rank % warpSize / 4);
      CHECK(Active.shfl_up(Rank, 1) == (Place ? Rank - 4 : Rank));
      CHECK(Active.ballot(Place == 2) == 4);
      CHECK(cg::tiled_partition(Active, 2).shfl(Rank, 1) == (Rank | 4));
    }
  });
}

int main() {
  checkShuffles();
  checkVotes();
  checkGroups();
  return finish();
}
