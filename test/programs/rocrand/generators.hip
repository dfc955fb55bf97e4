// Every generator of rocRAND's device API, through each distribution, gives the
// samples that it gives on the host. MTGP32 has no host form, and is compared
// with its recurrence run one word at a time.
// REQUIRES: rocrand
// LEVELS: 3
#include "../device/on-device.h"

#include <rocrand/rocrand_kernel.h>
#include <rocrand/rocrand_mtgp32_11213.h>

#include <numeric>

constexpr unsigned Threads = 64, Outcomes = 8;

/// Exact results first, then those that pass through math functions.
struct Samples {
  double Exact[5], Rounded[6];
};

struct Tables {
  unsigned Alias[Outcomes], Directions32[32];
  double Probability[Outcomes], Cdf[Outcomes];
  Word Directions64[64];
};

template <class State>
__host__ __device__ Samples drawEach(State *Engine, Tables *Data) {
  rocrand_discrete_distribution_st Discrete{Outcomes, 3, Data->Alias,
                                            Data->Probability, Data->Cdf};
  return {{double(rocrand(Engine) % 1000003),
           double(rocrand_discrete(Engine, &Discrete)),
           double(rocrand_poisson(Engine, 9.5)),
           double(rocrand_poisson(Engine, 300)),
           double(rocrand_poisson(Engine, 9000))},
          {rocrand_uniform(Engine), rocrand_uniform_double(Engine),
           rocrand_normal(Engine), rocrand_normal_double(Engine),
           rocrand_log_normal(Engine, 0.5f, 0.25f),
           rocrand_log_normal_double(Engine, 0.5, 0.25)}};
}

template <class State>
__host__ __device__ Samples draw(unsigned Thread, Tables *Data) {
  State Engine;
  if constexpr (std::is_same_v<State, rocrand_state_sobol32>) {
    rocrand_init(Data->Directions32, Thread * 977 + 5, &Engine);
  } else if constexpr (std::is_same_v<State, rocrand_state_sobol64>) {
    rocrand_init(Data->Directions64, Thread * 977 + 5, &Engine);
  } else {
    rocrand_init(2026, Thread, 1000 + Thread, &Engine);
    skipahead_subsequence(3, &Engine);
    rocrand_normal2(&Engine);
  }
  skipahead(77u, &Engine);
  return drawEach(&Engine, Data);
}

template <class State> static void compare(const char *Name, Tables Data) {
  DeviceArray<Tables> OnDevice({Data});
  Values Indices(Threads);
  std::iota(Indices.begin(), Indices.end(), 0);
  auto Got = mapOnDevice<Samples>(
      Indices, [Copy = OnDevice.get()] __device__(unsigned Thread) {
        return draw<State>(Thread, Copy);
      });
  for (unsigned Thread : Indices) {
    Samples Want = draw<State>(Thread, &Data);
    expectEqual<double>(Name, {Got[Thread].Exact, std::end(Got[Thread].Exact)},
                        {Want.Exact, std::end(Want.Exact)});
    // Odd entries are doubles. The floats use the device's fast sine.
    for (size_t Index = 0; Index < std::size(Want.Rounded); ++Index)
      expectTrue(fabs(Got[Thread].Rounded[Index] - Want.Rounded[Index]) <
                     (Index % 2 ? 1e-11 : 1e-4),
                 Name, __LINE__);
  }
}

/// The outputs that follow Engine's state.
static Values runMtgp(const rocrand_state_mtgp32 &Engine, size_t Count) {
  Values Words(Engine.m_state.status, Engine.m_state.status + MTGP_N), Outputs;
  for (size_t Index = 0; Index < Count; ++Index) {
    unsigned Next = (Words[Index] & Engine.mask) ^ Words[Index + 1];
    Next ^= Next << Engine.sh1_tbl;
    Next ^= Words[Index + Engine.pos_tbl] >> Engine.sh2_tbl;
    Words.push_back(Next ^ Engine.param_tbl[Next % 16]);
    unsigned Temper = Words[Index + Engine.pos_tbl - 1];
    Temper ^= Temper >> 16;
    Outputs.push_back(Words.back() ^
                      Engine.temper_tbl[(Temper ^ Temper >> 8) % 16]);
  }
  return Outputs;
}

static void checkMtgp() {
  constexpr unsigned Rounds = 20;
  DeviceArray<rocrand_state_mtgp32> Engine(1);
  EXPECT(rocrand_make_state_mtgp32(Engine.get(), mtgp32dc_params_fast_11213, 1,
                                   2026) == ROCRAND_STATUS_SUCCESS);
  DeviceArray<unsigned> Outputs(Rounds * Threads);
  checkOnDevice(1, Threads,
                [Start = Engine.get(), Out = Outputs.get()] __device__ {
                  __shared__ rocrand_state_mtgp32 Shared;
                  rocrand_mtgp32_block_copy(Start, &Shared);
                  for (unsigned Round = 0; Round < Rounds; ++Round)
                    Out[Round * Threads + threadIdx.x] = rocrand(&Shared);
                  CHECK(fabs(rocrand_uniform_double(&Shared) - 0.5) <= 0.5);
                  CHECK(fabsf(rocrand_normal(&Shared)) < 7);
                  CHECK(rocrand_log_normal_double(&Shared, 0.5, 0.25) > 0);
                  CHECK(abs(int(rocrand_poisson(&Shared, 9000)) - 9000) < 700);
                });
  expectEqual("mtgp32", Outputs.read(),
              runMtgp(Engine.read()[0], Rounds * Threads));
}

int main() {
  Tables Data;
  for (unsigned Index = 0; Index < Outcomes; ++Index) {
    Data.Alias[Index] = Index * 3 % Outcomes;
    Data.Probability[Index] = Data.Cdf[Index] = (Index + 1.0) / Outcomes;
  }
  // The direction numbers of Sobol's second dimension.
  Word Direction = 1ull << 63;
  for (unsigned Index = 0; Index < 64; ++Index, Direction ^= Direction >> 1) {
    Data.Directions64[Index] = Direction;
    if (Index < 32)
      Data.Directions32[Index] = Direction >> 32;
  }

  compare<rocrand_state_xorwow>("xorwow", Data);
  compare<rocrand_state_mrg32k3a>("mrg32k3a", Data);
  compare<rocrand_state_philox4x32_10>("philox4x32_10", Data);
  compare<rocrand_state_sobol32>("sobol32", Data);
  compare<rocrand_state_sobol64>("sobol64", Data);
  checkMtgp();
  return finish();
}
