// Integer intrinsics, atomics, vector and complex types, and the standard
// library in device code.
#include "on-device.h"

#include <hip/hip_complex.h>

#include <complex>
#include <limits>

// AMD's headers leave room for these, so programs define them.
__device__ float rsqrt(float Value) { return -rsqrtf(Value); }
__device__ int min(int, int, int) { return 3; }

static void checkBits() {
  checkOnDevice(1, 1, [] __device__ {
    unsigned Bits = opaque(0x00F01230u), Zero = opaque(0u);
    Word Long = Word(Bits) << 24;
    int Negative = opaque(-7);
    CHECK(__popc(Bits) == 8 && __popcll(Long) == 8);
    CHECK(__clz(Bits) == 8 && __clzll(Long) == 16 && __clz(Zero) == 32);
    CHECK(__ffs(Bits) == 5 && __ffsll(Long) == 29 && __ffs(Zero) == 0);
    CHECK(__brev(Bits) == 0x0C480F00 && __brevll(Long) == 0xC480F0000);
    CHECK(__mul24(Negative, 0x1000003) == -21 &&
          __umul24(~Zero, 2) == 0x1FFFFFE);
    CHECK(__mulhi(Negative, 1 << 30) == -2 &&
          __umulhi(Bits, 1 << 24) == 0xF012);
    CHECK(__umul64hi(~Word(Zero), ~Word(Zero)) == ~Word(1));
    CHECK(__mul64hi(Negative, 1ll << 62) == -2);
    CHECK(__sad(Negative, 5, 1) == 13 && __usad(Zero, 5, 1) == 6);
    CHECK(__hadd(Negative, 2) == -3 && __rhadd(Negative, 2) == -2);
    CHECK(__uhadd(~Zero, ~Zero) == ~0u && __urhadd(~Zero, 0) == 1u << 31);
    CHECK(__byte_perm(Bits, 0xAABBCCDD, 0x7041) == 0xAA30DD12);
    CHECK(__funnelshift_l(Bits, 1, 44) == 0x100F);
    CHECK(__funnelshift_r(Bits, 1, 8) == 0x0100F012);
    CHECK(__funnelshift_lc(Bits, 1, 44) == Bits);
    CHECK(__bitextract_u32(Bits, 4, 8) == 0x23);
    CHECK(__bitextract_u64(Bits * (1ul << 32), 36, 28) == 0x00F0123);
    CHECK(__bitextract_u64(Bits, 68, 72) == 0x23);
    CHECK(__bitextract_u64(Bits, 4, 64) == 0);
    CHECK(__bitextract_u64(Bits, 60, 12) == 0x300);
    CHECK(pow(_Float16(opaque(1.5f)), 2) == _Float16(2.25f));
    CHECK(__bitinsert_u32(Bits, 0x1AB, 4, 8) == 0x00F01AB0);
    CHECK(__float_as_int(opaque(1.0f)) == 0x3F800000);
    CHECK(__hiloint2double(opaque(0x40000000), 0) == 2);
    CHECK(__double2hiint(opaque(-2.0)) == int(0xC0000000));
    CHECK(rsqrt(opaque(4.0f)) < -0.4f && min(Negative, 1, 2) == 3);
    CHECK(abs(Negative) == 7 && llabs(Negative) == 7);
    CHECK(min(Negative, 1u) == 1 && max(Negative, 0.5) == 0.5);
    CHECK(std::min(Negative, 1) == -7 && max(Bits, 1u) == Bits);
    CHECK(std::numeric_limits<short>::max() == 32767);
  });
}

template <class Type> struct Totals {
  Type Sum, Rest, Least, Most, Swapped, System, SystemMost, Block;
};

template <class Type> static void checkAtomics() {
  constexpr int Block = 64, Threads = 3 * Block;
  DeviceArray<Totals<Type>> Storage({{0, 500, 90, 0, 0, 0, 0, 0}});
  checkOnDevice(3, Block, [Out = Storage.get()] __device__ {
    __shared__ Type InBlock;
    InBlock = 0;
    __syncthreads();
    int Index = blockIdx.x * blockDim.x + threadIdx.x;
    CHECK(atomicAdd(&Out->Sum, 2) < 2 * Threads);
    atomicSub(&Out->Rest, 1);
    atomicMin(&Out->Least, Index + 3);
    atomicMax(&Out->Most, Index);
    atomicAdd_system(&Out->System, 3);
    atomicMax_system(&Out->SystemMost, Index);
    atomicAdd_block(&InBlock, 1);
    if (atomicCAS(&Out->Swapped, 0, 5) == 0)
      CHECK(atomicExch(&Out->Swapped, 6) == 5);
    __syncthreads();
    Out->Block = InBlock;
  });
  Totals<Type> Got = Storage.read()[0];
  expectEqual<Type>("atomics",
                    {Got.Sum, Got.Rest, Got.Least, Got.Most, Got.Swapped,
                     Got.System, Got.SystemMost, Got.Block},
                    {2 * Threads, 500 - Threads, 3, Threads - 1, 6, 3 * Threads,
                     Threads - 1, Block});
}

/// A NaN loses to any number, and a call that changes nothing gives what is
/// there.
template <class Real> static void checkExtremes() {
  const Real NaN = std::numeric_limits<Real>::quiet_NaN();
  DeviceArray<Real> Storage({NaN, 3, 500, -500, 500, -500});
  checkOnDevice(3, 64, [Out = Storage.get(), NaN] __device__ {
    const Real Index = blockIdx.x * blockDim.x + threadIdx.x;
    atomicMin(Out, Index + 1);
    CHECK(atomicMax(Out + 1, NaN) == 3);
    safeAtomicMin(Out + 2, -Index);
    safeAtomicMax(Out + 3, Index);
    unsafeAtomicMin(Out + 4, -Index);
    atomicMax_system(Out + 5, -Index - 1);
  });
  expectEqual<Real>("extremes", Storage.read(), {1, 3, -191, 191, -191, -1});
}

static void checkBitAtomics() {
  DeviceArray<unsigned> Storage({~0u, 0, 1, 0, 0, 0, 1});
  checkOnDevice(1, 20, [Out = Storage.get()] __device__ {
    atomicAnd(Out, ~(1u << threadIdx.x));
    atomicOr(Out + 1, 1u << threadIdx.x);
    atomicXor(Out + 2, 1u << threadIdx.x);
    atomicInc(Out + 3, 6);
    atomicDec(Out + 4, 6);
    atomicInc_system(Out + 5, 6);
    atomicMax_system(Out + 6, 1u << 31);
  });
  expectEqual("bitwise atomics", Storage.read(),
              {0xFFF00000, 0xFFFFF, 0xFFFFE, 6, 1, 6, 1u << 31});
}

// These must win over the built-in operators, even with a conversion.
__host__ __device__ int operator+(float2, float2) { return 1; }
__host__ __device__ int operator*(const float2 &, float) { return 2; }
__host__ __device__ int operator-=(float2 &, float2) { return 3; }

static_assert(sizeof(float3) == 12 && alignof(float3) == 4);
static_assert(alignof(uchar4) == 4 && alignof(double4) == 32);
static_assert(make_int3(1, 2, 3).z == 3);
static_assert(uchar1{~1}.x == 254 && uint2{~1}.y == ~1u && char3{200}.z < 0 &&
              float4{0.1}.w == 0.1f);
static_assert(std::is_trivial_v<float4> && std::is_standard_layout_v<float4>);

static void checkVectors() {
  DeviceArray<float4> Table({{1, 2, 3, 4}, {5, 6, 7, 8}});
  checkOnDevice(dim3(1, 2), dim3(1, 1, 3), [Rows = Table.get()] __device__ {
    float2 Own = {1, 2};
    CHECK(Own + Own == 1 && Own * 2 == 2 && (Own -= Own) == 3);
    float4 Row = __ldg(Rows + 1);
    CHECK(2 * Row - Rows[0] / 0.5f == float4(8) && __ldg(&Rows->y) == 2);
    int3 Steps = make_int3(opaque(4), 6, -8);
    int3 Before = Steps++;
    CHECK((Before % 3 | 4) == int3(5, 4, -2) && -Steps != Steps);
    CHECK((Steps <<= 1) == int3(10, 14, -14) && Steps.data[1] == 14);
    CHECK(char1(2) == 2 && 3 != int2(3, 4) && Row != 5);
    CHECK(amd_mixed_dot(char4(-1, 2, 3, 4), char4(2), opaque(1), false) == 17);
    CHECK(__hip_hc_add8pk(char4(1, 2, -3, 127), char4(2)) ==
          char4(3, 4, -1, -127));
    CHECK(amd_mixed_dot(ushort2(0xFFFF), ushort2(0xFFFF), 0u, true) == ~0u);
    CHECK(amd_mixed_dot(opaque(0xF1), 0x23, INT_MAX, true) == INT_MAX);
    CHECK(uchar2(Own * float2(4)) == make_uchar2(4, 8));
    uint3 Thread = threadIdx;
    dim3 Grid = gridDim;
    CHECK(Thread.z == hipThreadIdx_z && Thread.z < 3 && Grid.y == 2);
  });
}

static void checkComplex() {
  checkOnDevice(1, 1, [] __device__ {
    using Complex = std::complex<double>;
    Complex Three(opaque(3.0), 4), Huge(opaque(0x1p1000), 0x1p1000);
    CHECK(Three * Three == Complex(-7, 24) && Huge / Huge == 1.0);
    CHECK(std::abs(std::sqrt(Three) - Complex(2, 1)) < 1e-14);
    CHECK(std::abs(std::exp(std::log(Three)) - Three) < 1e-14);
    CHECK(isinf((Complex(INFINITY, NAN) * Three).real()));
    hipFloatComplex Pair = make_hipFloatComplex(opaque(3.0f), 4);
    hipFloatComplex Back = hipCdivf(hipCmulf(Pair, hipConjf(Pair)), Pair);
    CHECK(hipCabsf(hipCsubf(Back, hipConjf(Pair))) < 1e-5f);
  });
}

__managed__ int Managed = 40;

__global__ void __launch_bounds__(96, 2) countThreads() {
  int Even = __syncthreads_count(threadIdx.x % 2 == 0);
  CHECK(__syncthreads_and(threadIdx.x < 96) && !__syncthreads_and(threadIdx.x));
  CHECK(__syncthreads_or(threadIdx.x == 95) && !__syncthreads_or(0));
  assert(Even > 0);
  if (threadIdx.x == 0)
    Managed += Even;
}

static void checkBlocks() {
  countThreads<<<1, 96>>>();
  checkOnDevice(1, 1, [] __device__ {
    char Text[8];
    memset(Text, 'a', opaque(sizeof Text));
    memcpy(Text, "xyz", opaque(2));
    CHECK(Text[1] == 'y' && Text[2] == 'a' && Text[7] == 'a');
    long long Start = clock64();
    CHECK(clock64() >= Start && __clock64() >= Start);
  });
  EXPECT(Managed == 88);
}

int main() {
  checkBits();
  checkAtomics<int>();
  checkAtomics<Word>();
  checkAtomics<float>();
  checkAtomics<double>();
  checkExtremes<float>();
  checkExtremes<double>();
  checkBitAtomics();
  checkVectors();
  checkComplex();
  checkBlocks();
  return finish();
}
