// hipFFT on NVIDIA's cuFFT.
#include "libraries/common/Platform.h"
#include "libraries/common/StreamWork.h"
#include "libraries/hipfft/Plan.h"

#include <cstring>
#include <optional>

namespace hipshot::libraries::fft {

#define SAME(Name, Number)                                                     \
  static_assert(HIPFFT_##Name == (Number), "cuFFT has another number");
#include "libraries/hipfft/Enumerators.def"
#undef SAME

template <class... Types>
static hipfftResult callCufft(const std::string &Name, Types... Arguments) {
  static const VendorLibrary Library("cufft", {12, 11});
  void *Function = Library.find("cufft" + Name);
  if (!Function)
    return HIPFFT_SETUP_FAILED;
  // Its later codes are for failures of the compiler that it runs.
  const int Status = call(Function, Arguments...);
  return Status <= HIPFFT_NOT_SUPPORTED ? hipfftResult(Status)
                                        : HIPFFT_INTERNAL_ERROR;
}

namespace {

class CufftPlan final : public Plan {
public:
  explicit CufftPlan(int Native) : Native(Native) {}
  ~CufftPlan() override { callCufft("Destroy", Native); }

  hipfftResult prepare(Transform Wanted) override {
    Applied.reset();
    auto &[Sizes, In, Out, Kind, Batch] = Wanted;
    const bool IsPacked = In.Embedding.empty();
    return callCufft("MakePlanMany64", Native, Sizes.size(), Sizes.data(),
                     IsPacked ? nullptr : In.Embedding.data(), In.Stride,
                     In.Distance, IsPacked ? nullptr : Out.Embedding.data(),
                     Out.Stride, Out.Distance, Kind, Batch, &WorkBytes);
  }

  hipfftResult run(const char *Function, void *In, void *Out,
                   int Direction) override {
    return queueNatively(
        Stream, Function, HIPFFT_EXEC_FAILED, [&](void *Queue) {
          if (Applied != Queue)
            if (const hipfftResult Set = callCufft("SetStream", Native, Queue))
              return Set;
          Applied = Queue;
          return callCufft(Function + std::strlen("hipfft"), Native, In, Out,
                           Direction);
        });
  }

  hipfftResult setAutoAllocation(bool Allocates) override {
    return callCufft("SetAutoAllocation", Native, Allocates);
  }

  hipfftResult setWorkArea(void *Area) override {
    return callCufft("SetWorkArea", Native, Area);
  }

private:
  const int Native;
  /// The stream that cuFFT was last given.
  std::optional<void *> Applied;
};

} // namespace

std::unique_ptr<Plan> createCufftPlan() {
  int Native = 0;
  if (!makeContextCurrent() || callCufft("Create", &Native) != HIPFFT_SUCCESS)
    return nullptr;
  return std::make_unique<CufftPlan>(Native);
}

} // namespace hipshot::libraries::fft
