// AMD's builtins for positions, barriers, fences, atomics, address spaces and
// clocks.
#include "on-device.h"

#define AMD(Name) __builtin_amdgcn_##Name

static void checkPositions() {
  checkOnDevice(dim3(2, 3, 4), dim3(5, 6, 7), [] __device__ {
#define CHECK_AXIS(Axis, Blocks, Threads)                                      \
  CHECK(AMD(workitem_id_##Axis)() == threadIdx.Axis &&                         \
        AMD(workgroup_id_##Axis)() == blockIdx.Axis &&                         \
        AMD(workgroup_size_##Axis)() == Threads &&                             \
        AMD(grid_size_##Axis)() == Blocks * Threads)
    CHECK_AXIS(x, 2, 5);
    CHECK_AXIS(y, 3, 6);
    CHECK_AXIS(z, 4, 7);
  });
}

static void checkBarriers() {
  checkOnDevice(3, 128, [] __device__ {
    __shared__ unsigned Cells[128];
    unsigned Self = threadIdx.x;
    Cells[Self] = Self;
    AMD(fence)(__ATOMIC_RELEASE, "wavefront");
    AMD(wave_barrier)();
    AMD(fence)(__ATOMIC_ACQUIRE, "wavefront");
    unsigned Neighbour = Cells[Self ^ 17];
    CHECK(Neighbour == (Self ^ 17));

    AMD(sched_barrier)(0);
    AMD(s_setprio)(1);
    AMD(wave_barrier)();
    Cells[Self] = 2 * Neighbour;
    AMD(fence)(__ATOMIC_RELEASE, "workgroup", "local");
    AMD(s_waitcnt)(0);
    AMD(s_barrier)();
    AMD(fence)(__ATOMIC_ACQUIRE, "workgroup");
    CHECK(Cells[127 - Self] == 2 * ((127 - Self) ^ 17));
  });
}

/// The block that finishes last sees what all the others wrote.
static void checkLastBlock() {
  constexpr unsigned Blocks = 64;
  DeviceArray<unsigned> Cells(Blocks), Counts(2);
  checkOnDevice(Blocks, 1,
                [Cell = Cells.get(), Count = Counts.get()] __device__ {
                  Cell[blockIdx.x] = blockIdx.x;
                  AMD(fence)(__ATOMIC_RELEASE, "agent");
                  if (AMD(atomic_inc32)(Count, Blocks - 1, __ATOMIC_ACQUIRE,
                                        "agent") == Blocks - 1)
                    for (unsigned Block = 0; Block < Blocks; ++Block)
                      Count[1] += Cell[Block];
                });
  expectEqual("last block", Counts.read(), {0, Blocks * (Blocks - 1) / 2});
}

template <class Integer>
static Integer wrapModel(Integer Value, Integer Limit, bool Up, int Steps) {
  for (; Steps > 0; --Steps)
    if (Up)
      Value = Value >= Limit ? 0 : Value + 1;
    else
      Value = Value == 0 || Value > Limit ? Limit : Value - 1;
  return Value;
}

static void checkWrapping() {
  constexpr int Threads = 100;
  constexpr unsigned long Far = 5ul << 32;
  DeviceArray<unsigned> Narrow({50, 50, 3, 3});
  DeviceArray<unsigned long> Wide({Far - 9, 9});
  checkOnDevice(1, Threads, [n = Narrow.get(), w = Wide.get()] __device__ {
    AMD(atomic_inc32)(n, 16, __ATOMIC_RELAXED, "agent");
    AMD(atomic_dec32)(n + 1, 16, __ATOMIC_SEQ_CST, "");
    AMD(atomic_inc32)(n + 2, 40, __ATOMIC_RELEASE, "");
    AMD(atomic_dec32)(n + 3, 40, __ATOMIC_ACQ_REL, "workgroup");
    AMD(atomic_inc64)(w, Far, __ATOMIC_RELAXED, "");
    AMD(atomic_dec64)(w + 1, Far, __ATOMIC_RELAXED, "agent");
  });
  expectEqual(
      "32 bits", Narrow.read(),
      {wrapModel(50u, 16u, true, Threads), wrapModel(50u, 16u, false, Threads),
       wrapModel(3u, 40u, true, Threads), wrapModel(3u, 40u, false, Threads)});
  expectEqual("64 bits", Wide.read(),
              {wrapModel(Far - 9, Far, true, Threads),
               wrapModel(9ul, Far, false, Threads)});
}

struct Spaces {
  const int *Global;
};

__device__ int Variable;

__global__ void tellSpaces(Word *Out, Spaces Passed, int Choice) {
  __shared__ int Shared[4];
  extern __shared__ int Dynamic[];
  int Private[4];
  auto Space = [](const int *Address) {
    return AMD(is_shared)(Address) + 2 * AMD(is_private)(Address);
  };
  const int *Chosen = Choice == 0 ? Shared : Choice == 1 ? Private : &Variable;
  for (int Step = 0; Step < Choice; ++Step)
    Chosen = Step == 2 ? Dynamic : Chosen;
  echo(Out, Space(Shared + Choice), Space(Dynamic), Space(Private + Choice),
       Space(Passed.Global), Space(&Variable), Space(Chosen));
}

static void checkSpaces() {
  DeviceArray<int> Global(1);
  int Choice = 0;
  for (int Want : {1, 2, 0, 1}) {
    expectEcho(
        "spaces",
        [&](Word *Out) {
          tellSpaces<<<1, 1, 4>>>(Out, {Global.get()}, Choice);
        },
        1, 1, 2, 0, 0, Want);
    ++Choice;
  }
}

static void checkClocks() {
  checkOnDevice(1, 1, [] __device__ {
    Word Cycles = AMD(s_memtime)(), Time = AMD(s_memrealtime)();
    AMD(s_sleep)(20);
    CHECK(AMD(s_memtime)() >= Cycles && AMD(s_memrealtime)() >= Time);
  });
}

int main() {
  checkPositions();
  checkBarriers();
  checkLastBlock();
  checkWrapping();
  checkSpaces();
  checkClocks();
  return finish();
}
