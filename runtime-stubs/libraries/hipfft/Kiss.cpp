// hipFFT on the CPU device. KISS FFT transforms one line of complex numbers, so
// each problem is gathered, transformed along each axis, and scattered. All is
// in double precision.
#include "libraries/common/Elements.h"
#include "libraries/common/Platform.h"
#include "libraries/common/StreamWork.h"
#include "libraries/hipfft/Plan.h"

#if __has_include(<kissfft/kissfft.hh>)
#include <kissfft/kissfft.hh>

#include <algorithm>

namespace hipshot::libraries::fft {
namespace {

using Line = std::vector<std::complex<double>>;

/// The input or the output of one run, as lines along the last axis.
class Side {
public:
  Side(const Transform &Shape, const Layout &Given, void *Base, bool IsReal,
       bool IsInPlace);

  void read(long long Problem, long long Row, Line &To) const {
    for (long long Column = 0; Column != Length; ++Column)
      To[Column] = loadElement(Type, at(Problem, Row, Column));
  }
  void write(long long Problem, long long Row, const Line &From) const {
    for (long long Column = 0; Column != Length; ++Column)
      storeElement(Type, at(Problem, Row, Column), From[Column]);
  }

private:
  char *at(long long Problem, long long Row, long long Column) const {
    const long long Spread = Row / Rows * HeldRows + Row % Rows;
    return Base + Bytes * (Problem * Distance +
                           (Spread * HeldColumns + Column) * Stride);
  }

  char *Base;
  hipDataType Type;
  long long Bytes, Length, Rows = 1, HeldRows = 1, HeldColumns, Stride,
                           Distance;
};

class KissPlan final : public Plan {
public:
  hipfftResult prepare(Transform Wanted) override;
  hipfftResult run(const char *Function, void *In, void *Out,
                   int Direction) override;
  // It works in the host's memory.
  hipfftResult setAutoAllocation(bool) override { return HIPFFT_SUCCESS; }
  hipfftResult setWorkArea(void *) override { return HIPFFT_SUCCESS; }

private:
  struct Tables {
    void runAll(void *In, void *Out, bool IsBackward) const;
    void transformOuterAxes(Line &All, long long Width, bool IsBackward) const;

    Transform Shape;
    /// Forward and backward, for each axis.
    std::vector<kissfft<double>> Axes[2];
  };

  /// Queued runs keep it too.
  std::shared_ptr<const Tables> Prepared;
};

} // namespace

static bool isRealToComplex(hipfftType Type) {
  return Type == HIPFFT_R2C || Type == HIPFFT_D2Z;
}

static bool isComplexToReal(hipfftType Type) {
  return Type == HIPFFT_C2R || Type == HIPFFT_Z2D;
}

/// The spectrum of a real line is symmetric, so only half of it is kept.
static long long spectrumWidth(const Transform &Shape) {
  const bool HasReals =
      isRealToComplex(Shape.Type) || isComplexToReal(Shape.Type);
  return HasReals ? Shape.Sizes.back() / 2 + 1 : Shape.Sizes.back();
}

static long long lineCount(const Transform &Shape) {
  long long Count = 1;
  for (size_t Axis = 0; Axis + 1 < Shape.Sizes.size(); ++Axis)
    Count *= Shape.Sizes[Axis];
  return Count;
}

Side::Side(const Transform &Shape, const Layout &Given, void *Base, bool IsReal,
           bool IsInPlace)
    : Base(static_cast<char *>(Base)),
      Length(IsReal ? Shape.Sizes.back() : spectrumWidth(Shape)),
      Stride(Given.Stride), Distance(Given.Distance) {
  if (Shape.Type == HIPFFT_Z2Z || Shape.Type == HIPFFT_D2Z ||
      Shape.Type == HIPFFT_Z2D)
    Type = IsReal ? HIP_R_64F : HIP_C_64F;
  else
    Type = IsReal ? HIP_R_32F : HIP_C_32F;
  Bytes = static_cast<long long>(bytesOf(Type));
  if (Given.Embedding.empty()) {
    // In place, a real line is as long as its spectrum.
    HeldColumns = IsReal && IsInPlace ? 2 * spectrumWidth(Shape) : Length;
    Distance = lineCount(Shape) * HeldColumns;
    return;
  }
  HeldColumns = Given.Embedding.back();
  if (Shape.Sizes.size() == 3) {
    Rows = Shape.Sizes[1];
    HeldRows = Given.Embedding[1];
  }
}

void KissPlan::Tables::transformOuterAxes(Line &All, long long Width,
                                          bool IsBackward) const {
  size_t Step = Width;
  for (size_t Axis = Shape.Sizes.size() - 1; Axis-- != 0;) {
    Line Result(Shape.Sizes[Axis]);
    for (size_t Block = 0; Block != All.size(); Block += Step * Result.size()) {
      for (size_t First = Block; First != Block + Step; ++First) {
        Axes[IsBackward][Axis].transform(&All[First], Result.data(), 0, 1,
                                         Step);
        for (size_t Index = 0; Index != Result.size(); ++Index)
          All[First + Index * Step] = Result[Index];
      }
    }
    Step *= Result.size();
  }
}

void KissPlan::Tables::runAll(void *In, void *Out, bool IsBackward) const {
  const bool ToReals = isComplexToReal(Shape.Type);
  const Side From(Shape, Shape.In, In, isRealToComplex(Shape.Type), In == Out),
      To(Shape, Shape.Out, Out, ToReals, In == Out);
  const long long Lines = lineCount(Shape), Length = Shape.Sizes.back(),
                  Width = spectrumWidth(Shape);
  const kissfft<double> &LastAxis = Axes[IsBackward].back();
  Line All(Lines * Width), Given(Length), Result(Length);
  for (long long Problem = 0; Problem != Shape.Batch; ++Problem) {
    for (long long Row = 0; Row != Lines; ++Row) {
      From.read(Problem, Row, ToReals ? Result : Given);
      if (!ToReals)
        LastAxis.transform(Given.data(), Result.data());
      std::copy_n(Result.begin(), Width, All.begin() + Row * Width);
    }
    transformOuterAxes(All, Width, IsBackward);
    for (long long Row = 0; Row != Lines; ++Row) {
      std::copy_n(All.begin() + Row * Width, Width, Given.begin());
      if (ToReals) {
        for (long long Column = Width; Column != Length; ++Column)
          Given[Column] = std::conj(Given[Length - Column]);
        LastAxis.transform(Given.data(), Result.data());
      }
      To.write(Problem, Row, ToReals ? Result : Given);
    }
  }
}

hipfftResult KissPlan::prepare(Transform Wanted) {
  // A run holds one problem in the host's memory.
  constexpr long long MostElements = 1LL << 30;
  if (lineCount(Wanted) * Wanted.Sizes.back() > MostElements) {
    sayOnce(
        "a transform on the CPU device has at most 2^30 elements; split it");
    return HIPFFT_INVALID_SIZE;
  }
  auto Made = std::make_shared<Tables>();
  for (bool IsBackward : {false, true})
    for (long long Size : Wanted.Sizes)
      Made->Axes[IsBackward].emplace_back(Size, IsBackward);
  Made->Shape = std::move(Wanted);
  Prepared = std::move(Made);
  return HIPFFT_SUCCESS;
}

hipfftResult KissPlan::run(const char *, void *In, void *Out, int Direction) {
  auto RunAll = [Kept = Prepared, In, Out, Direction] {
    Kept->runAll(In, Out, Direction == HIPFFT_BACKWARD);
  };
  return queueOnHost(Stream, RunAll) ? HIPFFT_SUCCESS : HIPFFT_EXEC_FAILED;
}

std::unique_ptr<Plan> createKissPlan() { return std::make_unique<KissPlan>(); }

} // namespace hipshot::libraries::fft

#else

std::unique_ptr<hipshot::libraries::fft::Plan>
hipshot::libraries::fft::createKissPlan() {
  sayOnce("hipFFT needs KISS FFT on the CPU device; install libkissfft-dev and "
          "build Hipshot again");
  return nullptr;
}

#endif
