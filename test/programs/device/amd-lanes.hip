// AMD's builtins that work across lanes, against a model of a wave on the host.
// Each runs with every lane active, and with some left out.
#include "on-device.h"

constexpr unsigned Untouched = 0xABCD, Old = 77, NoSource = ~0u;

/// The active lanes, and each lane's two operands.
struct Wave {
  unsigned Size;
  Word Active;
  const unsigned *Value, *Address;

  bool isActive(unsigned Lane) const {
    return Lane < Size && (Active >> Lane & 1);
  }
  unsigned read(unsigned Lane, unsigned Otherwise = 0) const {
    return isActive(Lane) ? Value[Lane] : Otherwise;
  }
  Word ballotOfOdd() const {
    Word Votes = 0;
    for (unsigned Lane = 0; Lane < Size; ++Lane)
      Votes |= Word{read(Lane) & 1} << Lane;
    return Votes;
  }
  unsigned sentTo(unsigned Receiver) const {
    unsigned Sent = 0;
    for (unsigned Lane = 0; Lane < Size; ++Lane)
      if (isActive(Lane) && Address[Lane] / 4 % Size == Receiver)
        Sent = Value[Lane];
    return Sent;
  }
};

static unsigned inRow(unsigned Lane, int Column) {
  return Column >= 0 && Column < 16 ? Lane / 16 * 16 + Column : NoSource;
}

static unsigned pick(std::vector<unsigned> Sources, unsigned Lane) {
  return Lane - Lane % Sources.size() + Sources[Lane % Sources.size()];
}

static unsigned reversedFiveBits(unsigned Lane) {
  return (Lane & 32) | (Lane & 1) << 4 | (Lane & 2) << 2 | (Lane & 4) |
         (Lane & 8) >> 2 | (Lane & 16) >> 4;
}

/// Moves both halves of 64 bits, and gives the upper one.
__device__ unsigned mirrorWide(unsigned Value) {
  return __builtin_amdgcn_update_dpp(Word{Old} << 32, Word{Value} << 32 | 5,
                                     0x140, 15, 15, false) >>
         32;
}

// Only AMD's processors with 32 lanes have these, so with 64 they are shuffles.
#if __AMDGCN_WAVEFRONT_SIZE == 32
#define BALLOT_32(Predicate) __builtin_amdgcn_ballot_w32(Predicate)
#define ROW_SHARE(Column)                                                      \
  __builtin_amdgcn_mov_dpp(x, 0x150 + Column, 15, 15, true)
#define ROW_XMASK(Bits) __builtin_amdgcn_mov_dpp(x, 0x160 + Bits, 15, 15, true)
#else
#define BALLOT_32(Predicate) __ballot(Predicate)
#define ROW_SHARE(Column) __shfl(x, Column, 16)
#define ROW_XMASK(Bits) __shfl_xor(x, Bits)
#endif

// Each row is a call with the lane's value x and address a, and what it gives
// in lane L of the wave W.
#define AMD(Call) __builtin_amdgcn_##Call
#define DPP(Control) AMD(update_dpp)(Old, x, Control, 15, 15, false)
// clang-format off
#define ROWS(ROW)                                                              \
  ROW(AMD(wavefrontsize)(), W.Size)                                            \
  ROW(AMD(mbcnt_hi)(a, AMD(mbcnt_lo)(x, 7)),                                   \
      7 + __builtin_popcountll((Word{W.Address[L]} << 32 | W.Value[L]) &       \
                               ((1ull << L) - 1)))                             \
  ROW(AMD(read_exec)() >> 3, W.Active >> 3)                                    \
  ROW(AMD(read_exec_lo)(), W.Active)                                           \
  ROW(AMD(read_exec_hi)(), W.Active >> 32)                                     \
  ROW(AMD(ballot_w64)(x & 1) >> 3, W.ballotOfOdd() >> 3)                       \
  ROW(BALLOT_32(x & 1), W.ballotOfOdd())                                       \
  ROW(AMD(readlane)(x, 9), W.Value[9])                                         \
  ROW(AMD(readfirstlane)(x), W.Value[__builtin_ctzll(W.Active)])               \
  ROW(AMD(ds_bpermute)(a, x), W.read(W.Address[L] / 4 % W.Size))               \
  ROW(AMD(ds_permute)(a, x), W.sentTo(L))                                      \
  ROW(AMD(ds_swizzle)(x, 0x101F), W.read(L ^ 4))                               \
  ROW(AMD(ds_swizzle)(x, 0x0078), W.read(L / 8 * 8 + 3))                       \
  ROW(AMD(ds_swizzle)(x, 0x801B), W.read(pick({3, 2, 1, 0}, L)))               \
  ROW(AMD(ds_swizzle)(x, 0xC020), W.read((L & 32) + (L + 1) % 32))             \
  ROW(AMD(ds_swizzle)(x, 0xC420), W.read((L & 32) + (L + 31) % 32))            \
  ROW(AMD(ds_swizzle)(x, 0xE000), W.read(reversedFiveBits(L)))                 \
  ROW(DPP(0x4E), W.read(pick({2, 3, 0, 1}, L), Old))                           \
  ROW(DPP(0x103), W.read(inRow(L, L % 16 + 3), Old))                           \
  ROW(DPP(0x112), W.read(inRow(L, L % 16 - 2), Old))                           \
  ROW(DPP(0x125), W.read(inRow(L, (L + 11) % 16), Old))                        \
  ROW(DPP(0x130), W.read(L + 1, Old))                                          \
  ROW(DPP(0x134), W.read((L + 1) % W.Size, Old))                               \
  ROW(DPP(0x138), W.read(L - 1, Old))                                          \
  ROW(DPP(0x13C), W.read((L + W.Size - 1) % W.Size, Old))                      \
  ROW(DPP(0x141), W.read(pick({7, 6, 5, 4, 3, 2, 1, 0}, L), Old))              \
  ROW(DPP(0x142), W.read(L < 16 ? NoSource : L / 16 * 16 - 1, Old))            \
  ROW(DPP(0x143), W.read(L < 32 ? NoSource : 31, Old))                         \
  ROW(mirrorWide(x), W.read(inRow(L, 15 - L % 16), Old))                       \
  ROW(ROW_SHARE(6), W.read(inRow(L, 6)))                                       \
  ROW(ROW_XMASK(9), W.read(L ^ 9))                                             \
  ROW(AMD(update_dpp)(Old, x, 0x111, 0b1010, 0b0111, true),                    \
      L / 16 % 2 == 0 || L % 16 >= 12 ? Old : W.read(inRow(L, L % 16 - 1)))
// clang-format on

#define NAME(Call, Model) #Call,
#define CALL(Call, Model) unsigned(Call),
#define MODEL(Call, Model) unsigned(Model),

constexpr const char *Names[] = {ROWS(NAME)};
using Results = std::array<unsigned, std::size(Names)>;

__global__ void exchange(Word Active, const unsigned *Value,
                         const unsigned *Address, Results *Out) {
  unsigned x = Value[threadIdx.x], a = Address[threadIdx.x];
  if (Active >> __lane_id() & 1)
    Out[threadIdx.x] = {ROWS(CALL)};
}

static void checkExchanges(unsigned Size, Word Active) {
  constexpr unsigned Threads = 128;
  Active &= ~0ull >> (64 - Size);
  Values Value = sampleValues(Threads, 1), Address = sampleValues(Threads, 2);
  DeviceArray<unsigned> ValueOnDevice(Value), AddressOnDevice(Address);
  Results Blank;
  Blank.fill(Untouched);
  DeviceArray<Results> Out(std::vector<Results>(Threads, Blank));
  exchange<<<1, Threads>>>(Active, ValueOnDevice.get(), AddressOnDevice.get(),
                           Out.get());
  std::vector<Results> Outputs = Out.read();

  for (size_t Row = 0; Row < std::size(Names); ++Row) {
    Values Got, Want;
    for (unsigned Thread = 0; Thread < Threads; ++Thread) {
      unsigned L = Thread % Size;
      Wave W{Size, Active, &Value[Thread - L], &Address[Thread - L]};
      Got.push_back(Outputs[Thread][Row]);
      Want.push_back(W.isActive(L) ? Results{ROWS(MODEL)}[Row] : Untouched);
    }
    expectEqual(Names[Row], Got, Want);
  }
}

int main() {
  int Size = 0;
  HIP_OK(hipDeviceGetAttribute(&Size, hipDeviceAttributeWarpSize, 0));
  checkExchanges(Size, ~0ull);
  // Lane 9, which readlane reads, stays active.
  checkExchanges(Size, 0x5DEECE66D37BB2ECull);
  return finish();
}
