// What the generated cases call, and the comparison of device with host.
// Every operation here is defined for all inputs, with exactly one result.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#define BOTH __host__ __device__ inline

using Word = unsigned long long;
template <class T, int Lanes>
using Vector = T __attribute__((ext_vector_type(Lanes)));

/// Each thread has one in global memory and one on its stack.
struct Memory {
  Word Cells64[4];
  unsigned Cells32[4];
  float Floats[4];
  unsigned short Cells16[4];
  unsigned char Cells8[8];
  unsigned char Bytes[416];
};

BOTH void mix(Word &Hash, Word Value) {
  Hash = (Hash ^ Value ^ Hash >> 29) * 0x9E3779B97F4A7C15;
}

template <class T> BOTH T divide(T A, T B) {
  return B == 0 || B == T(-1) ? A : T(A / B);
}

template <class T> BOTH T modulo(T A, T B) {
  return B == 0 || B == T(-1) ? A : T(A % B);
}

/// The sign and payload of a NaN differ between processors.
template <class T> BOTH T number(T Value) {
  return Value != Value ? T(1.5) : Value;
}

template <class T, class Float>
BOTH T toInteger(Float Value, double Low, double High) {
  return double(Value) > Low && double(Value) < High ? T(Value) : T(1);
}

BOTH double decomposeBinary(double Value) {
  int Exponent;
  double Fraction = __builtin_frexp(Value, &Exponent);
  return __builtin_isfinite(Value) ? Fraction + Exponent : Fraction;
}

BOTH double decomposeWhole(double Value) {
  double Whole, Fraction = __builtin_modf(Value, &Whole);
  return Fraction - Whole / 2;
}

#define CHECKED(Name)                                                          \
  template <class T, class Left, class Right>                                  \
  BOTH T Name##Checked(Left A, Right B) {                                      \
    T Result;                                                                  \
    return __builtin_##Name##_overflow(A, B, &Result) ? T(~Result) : Result;   \
  }
CHECKED(add)
CHECKED(sub)
CHECKED(mul)

template <class T> BOTH T readBytes(const Memory &From, unsigned Offset) {
  T Value;
  __builtin_memcpy(&Value, From.Bytes + Offset % 256, sizeof Value);
  return Value;
}

BOTH void mixMemory(Word &Hash, const Memory &From) {
  const auto *Bytes = reinterpret_cast<const unsigned char *>(&From);
#pragma nounroll
  for (unsigned Index = 0; Index < sizeof From; ++Index)
    mix(Hash, Bytes[Index]);
}

constexpr unsigned Threads = 64, InputCount = 16;

struct Thread {
  Word Inputs[InputCount];
  Memory Global;
  Word Result;
};

using Case = Word(const Word *Inputs, Memory &Global);

/// Inputs that are arguments, and so the same in every thread.
struct Arguments {
  Word First, Second, Third, Fourth;

  __host__ __device__ void replace(Word *Inputs) const {
    for (unsigned Index = 0; Index < InputCount; Index += 8) {
      Inputs[Index] = First;
      Inputs[Index + 2] = Second;
      Inputs[Index + 4] = Third;
      Inputs[Index + 6] = Fourth;
    }
  }
};

template <Case &Compute> __global__ void runOnDevice(Thread *All) {
  Thread &Own = All[threadIdx.x];
  Own.Result = Compute(Own.Inputs, Own.Global);
}

template <Case &Compute>
__global__ void runWithArguments(Thread *All, Arguments Given) {
  Thread &Own = All[blockIdx.x * blockDim.x + threadIdx.x];
  Word Inputs[InputCount];
  __builtin_memcpy(Inputs, Own.Inputs, sizeof Inputs);
  Given.replace(Inputs);
  [[clang::always_inline]] Own.Result = Compute(Inputs, Own.Global);
}

/// Random bits, with the values near powers of two far more common.
inline Word nextInput(Word &State) {
  mix(State, 1);
  Word Bits = State ^ State >> 32;
  mix(State, 2);
  unsigned Shift = State >> 58;
  switch (State >> 40 & 3) {
  case 0:
    return (Word{1} << Shift) + Bits % 3 - 1;
  case 1:
    return static_cast<long long>(Bits) >> Shift;
  default:
    return Bits;
  }
}

template <Case &Compute, class Start>
bool agrees(unsigned Seed, const Arguments *Given, Start Launch) {
  static Thread Host[Threads], Device[Threads];
  Word State = Seed;
  for (Thread &Each : Host) {
    for (Word &Input : Each.Inputs)
      Input = nextInput(State);
    if (Given)
      Given->replace(Each.Inputs);
    Each.Global = {};
    for (unsigned char &Byte : Each.Global.Bytes)
      Byte = nextInput(State);
  }

  Thread *OnDevice = nullptr;
  bool Ran = hipMalloc(&OnDevice, sizeof Host) == hipSuccess &&
             hipMemcpy(OnDevice, Host, sizeof Host, hipMemcpyHostToDevice) ==
                 hipSuccess;
  Launch(OnDevice);
  Ran = Ran && hipGetLastError() == hipSuccess &&
        hipMemcpy(Device, OnDevice, sizeof Host, hipMemcpyDeviceToHost) ==
            hipSuccess &&
        hipFree(OnDevice) == hipSuccess;

  for (unsigned Index = 0; Index < Threads; ++Index) {
    Thread &Want = Host[Index];
    Want.Result = Compute(Want.Inputs, Want.Global);
    if (!Ran || std::memcmp(&Want, &Device[Index], sizeof Want) != 0) {
      std::printf("case %u %s in thread %u\n", Seed,
                  Ran ? "differs" : "did not run", Index);
      return false;
    }
  }
  return true;
}

/// Launches as a profile should expect, and then misses each guard by a little.
template <Case &Compute> bool agreesWithArguments(unsigned Seed) {
  auto Try = [&](Arguments Given, unsigned Blocks) {
    return agrees<Compute>(Seed, &Given, [&](Thread *All) {
      runWithArguments<Compute><<<Blocks, Threads / Blocks>>>(All, Given);
    });
  };
  Word State = ~Word{Seed};
  const Arguments Expected = {nextInput(State), nextInput(State),
                              nextInput(State), nextInput(State)};
  bool Agrees = Try(Expected, 1);
  if (std::getenv("HIPSHOT_PROFILE"))
    return Agrees;
  for (auto Member : {&Arguments::First, &Arguments::Second, &Arguments::Third,
                      &Arguments::Fourth}) {
    Arguments Near = Expected;
    Near.*Member ^= Word{1} << nextInput(State) % 64;
    Agrees &= Try(Near, 1);
  }
  return Agrees && Try(Expected, 2);
}

template <Case &Compute> bool agrees(unsigned Seed) {
#ifdef WITH_ARGUMENTS
  return agreesWithArguments<Compute>(Seed);
#else
  return agrees<Compute>(Seed, nullptr, [](Thread *All) {
    runOnDevice<Compute><<<1, Threads>>>(All);
  });
#endif
}
