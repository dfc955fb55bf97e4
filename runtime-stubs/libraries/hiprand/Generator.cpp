// hipRAND's host API, for its default generator. The numbers are made on the
// host and copied, so that one library serves every device.
#include "Sequence.h"

#include <hiprand/hiprand.h>

#include <algorithm>
#include <cstring>

using Engine = hipshot::RandomSequence::Engine;

/// hipRAND's headers give the handle this name.
struct rocrand_generator_base_type {
  hipshot::RandomSequence Sequence;
  hipStream_t Stream = nullptr;
  bool WritesToHost = false;

  template <class T> bool write(T *To, const T *From, size_t Count) const {
    if (!WritesToHost)
      return hipMemcpyWithStream(To, From, Count * sizeof(T),
                                 hipMemcpyHostToDevice, Stream) == hipSuccess;
    std::copy_n(From, Count, To);
    return true;
  }

  /// A graph would copy from a buffer that is long gone.
  bool isCapturing() const {
    hipStreamCaptureStatus Status = hipStreamCaptureStatusNone;
    return !WritesToHost &&
           hipStreamIsCapturing(Stream, &Status) == hipSuccess &&
           Status != hipStreamCaptureStatusNone;
  }
};

namespace {

constexpr size_t DrawsPerCopy = 1 << 18;

/// Draw gives one value or a pair from an engine. Pairs fill the aligned part
/// of the output first; a value before it and one after it share the next turn.
template <class T, class Function>
hiprandStatus_t generate(hiprandGenerator_t Generator, T *Output, size_t Count,
                         Function Draw) {
  if (!Generator)
    return HIPRAND_STATUS_NOT_INITIALIZED;
  if (!Output || Count == 0)
    return HIPRAND_STATUS_SUCCESS;
  if (Generator->isCapturing())
    return HIPRAND_STATUS_NOT_IMPLEMENTED;

  hipshot::RandomSequence &Sequence = Generator->Sequence;
  constexpr size_t DrawnBytes = sizeof Draw(nullptr);
  constexpr size_t Width = DrawnBytes / sizeof(T);
  size_t Head = reinterpret_cast<uintptr_t>(Output) / sizeof(T) % Width;
  size_t End = Count - (Count - Head) % Width;
  std::vector<T> Values;
  for (size_t Next = Head; Next < End; Next += Values.size()) {
    Values.resize(std::min(End - Next, DrawsPerCopy * Width));
    for (size_t Index = 0; Index < Values.size(); Index += Width) {
      auto Drawn = Draw(&Sequence.current());
      std::memcpy(&Values[Index], &Drawn, sizeof Drawn);
      Sequence.advance();
    }
    if (!Generator->write(Output + Next, Values.data(), Values.size()))
      return HIPRAND_STATUS_LAUNCH_FAILURE;
  }

  if (End - Head == Count)
    return HIPRAND_STATUS_SUCCESS;
  auto WriteOne = [&](T *To) {
    auto Drawn = Draw(&Sequence.current());
    return Generator->write(To, reinterpret_cast<const T *>(&Drawn), 1);
  };
  bool Written = (Head == 0 || WriteOne(Output)) &&
                 (End == Count || WriteOne(Output + End));
  Sequence.advance();
  return Written ? HIPRAND_STATUS_SUCCESS : HIPRAND_STATUS_LAUNCH_FAILURE;
}

template <class Function>
hiprandStatus_t change(hiprandGenerator_t Generator, Function Body) {
  if (!Generator)
    return HIPRAND_STATUS_NOT_INITIALIZED;
  Body();
  return HIPRAND_STATUS_SUCCESS;
}

hiprandStatus_t create(hiprandGenerator_t *Result, hiprandRngType_t Type,
                       bool WritesToHost) {
  if (!Result)
    return HIPRAND_STATUS_OUT_OF_RANGE;
  if (Type != HIPRAND_RNG_PSEUDO_DEFAULT && Type != HIPRAND_RNG_PSEUDO_XORWOW)
    return HIPRAND_STATUS_NOT_IMPLEMENTED;
  *Result = new rocrand_generator_base_type;
  (*Result)->WritesToHost = WritesToHost;
  return HIPRAND_STATUS_SUCCESS;
}

} // namespace

hiprandStatus_t hiprandCreateGenerator(hiprandGenerator_t *Result,
                                       hiprandRngType_t Type) {
  return create(Result, Type, /*WritesToHost=*/false);
}

hiprandStatus_t hiprandCreateGeneratorHost(hiprandGenerator_t *Result,
                                           hiprandRngType_t Type) {
  return create(Result, Type, /*WritesToHost=*/true);
}

hiprandStatus_t hiprandDestroyGenerator(hiprandGenerator_t Generator) {
  return change(Generator, [&] { delete Generator; });
}

hiprandStatus_t hiprandSetStream(hiprandGenerator_t Generator,
                                 hipStream_t Stream) {
  return change(Generator, [&] { Generator->Stream = Stream; });
}

hiprandStatus_t
hiprandSetPseudoRandomGeneratorSeed(hiprandGenerator_t Generator,
                                    unsigned long long Seed) {
  return change(Generator, [&] { Generator->Sequence.setSeed(Seed); });
}

hiprandStatus_t hiprandSetGeneratorOffset(hiprandGenerator_t Generator,
                                          unsigned long long Offset) {
  return change(Generator, [&] { Generator->Sequence.setOffset(Offset); });
}

hiprandStatus_t hiprandGenerateSeeds(hiprandGenerator_t Generator) {
  return change(Generator, [&] { Generator->Sequence.current(); });
}

hiprandStatus_t hiprandGenerate(hiprandGenerator_t Generator, unsigned *Output,
                                size_t Count) {
  return generate(Generator, Output, Count,
                  [](Engine *From) { return rocrand(From); });
}

hiprandStatus_t hiprandGenerateUniform(hiprandGenerator_t Generator,
                                       float *Output, size_t Count) {
  return generate(Generator, Output, Count,
                  [](Engine *From) { return rocrand_uniform(From); });
}

hiprandStatus_t hiprandGenerateUniformDouble(hiprandGenerator_t Generator,
                                             double *Output, size_t Count) {
  return generate(Generator, Output, Count,
                  [](Engine *From) { return rocrand_uniform_double(From); });
}

hiprandStatus_t hiprandGenerateNormal(hiprandGenerator_t Generator,
                                      float *Output, size_t Count, float Mean,
                                      float Deviation) {
  return generate(Generator, Output, Count, [&](Engine *From) {
    return rocrand_normal2(From) * Deviation + Mean;
  });
}

hiprandStatus_t hiprandGenerateNormalDouble(hiprandGenerator_t Generator,
                                            double *Output, size_t Count,
                                            double Mean, double Deviation) {
  return generate(Generator, Output, Count, [&](Engine *From) {
    return rocrand_normal_double2(From) * Deviation + Mean;
  });
}

hiprandStatus_t hiprandGenerateLogNormal(hiprandGenerator_t Generator,
                                         float *Output, size_t Count,
                                         float Mean, float Deviation) {
  return generate(Generator, Output, Count, [&](Engine *From) {
    return rocrand_log_normal2(From, Mean, Deviation);
  });
}

hiprandStatus_t hiprandGenerateLogNormalDouble(hiprandGenerator_t Generator,
                                               double *Output, size_t Count,
                                               double Mean, double Deviation) {
  return generate(Generator, Output, Count, [&](Engine *From) {
    return rocrand_log_normal_double2(From, Mean, Deviation);
  });
}
