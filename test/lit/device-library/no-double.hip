// Many GPUs have no double precision. Source that names none needs none.
// DEFINE: %{emit} = hipshot --offload-arch=spirv64 --offload-device-only -S %s -o -
// RUN: %{emit} -O0 | FileCheck %s --implicit-check-not=Float64
// RUN: %{emit} -O3 | FileCheck %s --implicit-check-not=Float64
// RUN: %{emit} -O3 -DWITH_DOUBLE | FileCheck %s --check-prefix=DOUBLE
// CHECK-COUNT-7: OpEntryPoint
// DOUBLE: OpCapability Float64
#include <hip/hip_bf16.h>
#include <hip/hip_complex.h>
#include <hip/hip_fp16.h>
#include <hip/hip_fp8.h>
#include <hip/hip_runtime.h>

#include <complex>

#if defined(WITH_DOUBLE)
__global__ void withDouble(double *P) { *P *= *P; }
#else

template <class Type> __device__ void keep(void *&Out, Type Value) {
  memcpy(Out, &Value, sizeof Value);
  Out = static_cast<Type *>(Out) + 1;
}
#define KEEP(...) keep(Out, __VA_ARGS__);
#define ROUNDINGS(Name, ...)                                                   \
  KEEP(Name##_rn(__VA_ARGS__))                                                 \
  KEEP(Name##_rz(__VA_ARGS__))                                                 \
  KEEP(Name##_ru(__VA_ARGS__)) KEEP(Name##_rd(__VA_ARGS__))

// clang-format off
__global__ void math(void *Out, float x, float y, float z, float w, int N, float *P, int *Q) {
#define __HIPSHOT_EXTENSION(Name, Arity)                                       \
  KEEP(Name __HIPSHOT_ARGUMENTS_##Arity) KEEP(Name##f __HIPSHOT_ARGUMENTS_##Arity)
#define __HIPSHOT_STANDARD(Name, Arity, Source) __HIPSHOT_EXTENSION(Name, Arity)
#include <hipshot/device/math.def>
  KEEP(frexpf(x, Q)) KEEP(ldexpf(x, N)) KEEP(modff(x, P)) KEEP(remquof(x, y, Q))
  KEEP(ilogbf(x)) KEEP(scalbnf(x, N)) KEEP(scalblnf(x, N)) KEEP(nanf(""))
  KEEP(lrintf(x)) KEEP(llrintf(x)) KEEP(lroundf(x)) KEEP(llroundf(x))
  KEEP(jnf(N, x)) KEEP(ynf(N, x)) KEEP(normf(N, P)) KEEP(rnormf(N, P))
  KEEP(powif(x, N)) KEEP(pow(x, N)) KEEP(fdividef(x, y)) KEEP(std::abs(x))
  KEEP(isnan(x)) KEEP(isinf(x)) KEEP(isfinite(x)) KEEP(signbit(x))
  KEEP(min(x, y)) KEEP(max(x, y))
  sincosf(x, P, P + 1), sincospif(x, P + 2, P + 3), __sincosf(x, P + 4, P + 5);
}

__global__ void intrinsics(void *Out, float x, float y, float z, long long N, float *P) {
  KEEP(__sinf(x)) KEEP(__cosf(x)) KEEP(__tanf(x)) KEEP(__expf(x)) KEEP(__exp2f(x))
  KEEP(__exp10f(x)) KEEP(__logf(x)) KEEP(__log2f(x)) KEEP(__log10f(x))
  KEEP(__powf(x, y)) KEEP(__fdividef(x, y)) KEEP(__saturatef(x)) KEEP(__frsqrt_rn(x))
  ROUNDINGS(__fadd, x, y) ROUNDINGS(__fsub, x, y) ROUNDINGS(__fmul, x, y)
  ROUNDINGS(__fdiv, x, y) ROUNDINGS(__frcp, x) ROUNDINGS(__fsqrt, x)
  ROUNDINGS(__fmaf, x, y, z) ROUNDINGS(__float2int, x) ROUNDINGS(__float2uint, x)
  ROUNDINGS(__float2ll, x) ROUNDINGS(__float2ull, x) ROUNDINGS(__int2float, N)
  ROUNDINGS(__uint2float, N) ROUNDINGS(__ll2float, N) ROUNDINGS(__ull2float, N)
  KEEP(atomicAdd(P, x)) KEEP(atomicMax(P, x)) KEEP(atomicExch(P, x))
}

#define MATH(Name) KEEP(h##Name(x)) KEEP(h2##Name(p))
#define INTEGER(Name, Integer)                                                 \
  ROUNDINGS(__##Integer##2##Name, N) ROUNDINGS(__##Name##2##Integer, x)
#define SIXTEEN_BITS(Name, One, Two)                                           \
  __global__ void Name##s(void *Out, One x, One y, One z, Two p, Two q, float f, \
                          long long N, One *P) {                               \
    KEEP(x + y) KEEP(x - y) KEEP(x * y) KEEP(x / y) KEEP(p * q + p) KEEP(x < y) \
    KEEP(__hfma(x, y, z)) KEEP(__hfma2(p, q, p)) KEEP(__hfma_sat(x, y, z))     \
    KEEP(__hadd_sat(x, y)) KEEP(__h2div(p, q)) KEEP(__hneg(x)) KEEP(__habs(x)) \
    KEEP(__hmin(x, y)) KEEP(__hmax2(p, q)) KEEP(__hgeu2(p, q)) KEEP(__hisinf2(p)) \
    MATH(ceil) MATH(cos) MATH(exp) MATH(exp10) MATH(exp2) MATH(floor) MATH(log) \
    MATH(log10) MATH(log2) MATH(rcp) MATH(rint) MATH(rsqrt) MATH(sin)          \
    MATH(sqrt) MATH(tanh) MATH(trunc)                                          \
    INTEGER(Name, short) INTEGER(Name, ushort) INTEGER(Name, int)              \
    INTEGER(Name, uint) INTEGER(Name, ll) INTEGER(Name, ull)                   \
    ROUNDINGS(__float2##Name, f) KEEP(One(N)) KEEP(One(int(N))) KEEP(One(f))   \
    KEEP(int(x)) KEEP(++z) KEEP(atomicAdd(P, x))                               \
  }
SIXTEEN_BITS(half, __half, __half2)
SIXTEEN_BITS(bfloat16, __hip_bfloat16, __hip_bfloat162)

__global__ void language(void *Out, float x, long long N, __int128 *Wide) {
  _Float16 Half = N;
  __bf16 Brain = N;
  KEEP(__builtin_elementwise_fma(Half, Half, _Float16(x)))
  KEEP(__builtin_elementwise_fma(Brain, Brain, __bf16(x)))
  KEEP(float(*Wide)) KEEP(__int128(x))
  printf("%f %g\n", x, 1.5f);
}

__global__ void otherTypes(void *Out, float x, int N, hipFloatComplex c, __half h) {
  KEEP(hipCdivf(c, hipCmulf(c, c))) KEEP(hipCabsf(c))
  std::complex<float> Standard(c.x, c.y);
  KEEP(Standard * Standard / (Standard + x))
  KEEP(float(__hip_fp8_e4m3(x))) KEEP(int(__hip_fp8_e5m2(N))) KEEP(__hip_fp8_e4m3_fnuz(h))
}

__global__ void textures(void *Out, hipTextureObject_t Texture, float x, float y) {
  KEEP(tex2D<float4>(Texture, x, y)) KEEP(texCubemap<float>(Texture, x, y, x))
}
// clang-format on
#endif
