// hipBLAS on NVIDIA's cuBLAS, whose routines take their arguments in the same
// order.
#include "libraries/common/Elements.h"
#include "libraries/common/StreamWork.h"
#include "libraries/hipblas/Handle.h"

#include <optional>
#include <unordered_map>

namespace hipshot::libraries::blas {

static const VendorLibrary &cublas() {
  static const VendorLibrary Library("cublas", {13, 12});
  return Library;
}

static hipblasStatus_t fromCublas(int Status) {
  switch (Status) {
  case 0:
    return HIPBLAS_STATUS_SUCCESS;
  case 1:
    return HIPBLAS_STATUS_NOT_INITIALIZED;
  case 3:
    return HIPBLAS_STATUS_ALLOC_FAILED;
  case 7:
    return HIPBLAS_STATUS_INVALID_VALUE;
  case 8:
    return HIPBLAS_STATUS_ARCH_MISMATCH;
  case 11:
    return HIPBLAS_STATUS_MAPPING_ERROR;
  case 13:
    return HIPBLAS_STATUS_EXECUTION_FAILED;
  case 14:
    return HIPBLAS_STATUS_INTERNAL_ERROR;
  case 15:
    return HIPBLAS_STATUS_NOT_SUPPORTED;
  default:
    return HIPBLAS_STATUS_UNKNOWN;
  }
}

static Word toCublas(const Argument &Given) {
  // Each is in the order of hipBLAS's enumerators.
  static constexpr Word Transposes[] = {0, 1, 2}, Triangles[] = {1, 0},
                        ComputeTypes[] = {64, 65, 68, 69, 74, 75,
                                          77, 70, 71, 72, 73};
  static constexpr Word DefaultAlgorithm = -1;
  switch (Given.Role) {
  case 'o':
    return Transposes[Given.Value - HIPBLAS_OP_N];
  case 'f':
    return Triangles[Given.Value - HIPBLAS_FILL_MODE_UPPER];
  case 'd':
    return Given.Value == HIPBLAS_DIAG_UNIT;
  case 's':
    return Given.Value == HIPBLAS_SIDE_RIGHT;
  case 't':
  case 'e':
    return toCuda(hipDataType(Given.Value));
  case 'c':
    return ComputeTypes[Given.Value];
  case 'g':
    return DefaultAlgorithm;
  default:
    return Given.Value;
  }
}

static Word toCublas(hipblasMath_t Mode) {
  // In the order of hipBLAS's enumerators. AMD's xf32 is NVIDIA's tf32.
  static constexpr Word Modes[] = {0, 3, 2, 3, 16, 1};
  return Modes[Mode];
}

static void *findRoutine(const Routine &Called, Batching Form) {
  static constexpr const char *Forms[] = {"", "Batched", "StridedBatched"};
  std::string Name = "cublas";
  Name.append(Called.Prefix).append(Called.Kind.Name).append(Forms[int(Form)]);
  const std::string Width = Called.isWide() ? "_64" : "";
  if (Called.Prefix.empty())
    return cublas().find(Name + "Ex" + Width);
  // Without _v2, a routine that has both names is the one that takes no handle.
  void *Found = cublas().find(Name + "_v2" + Width);
  return Found ? Found : cublas().find(Name + Width);
}

namespace {

class CublasHandle final : public Handle {
public:
  explicit CublasHandle(void *Native) : Native(Native) {}
  ~CublasHandle() override { call(cublas().find("cublasDestroy_v2"), Native); }

  hipblasStatus_t run(Call Work) override;

private:
  hipblasStatus_t applySettings(void *Stream);
  hipblasStatus_t callOnce(void *Function, const Call &Work);
  hipblasStatus_t queue(void *Function, const Call &Work, bool TakesTurns,
                        void *Workspace);

  void *Native;
  /// For each routine called so far, cuBLAS's function, and whether that takes
  /// only one problem of a batch.
  std::unordered_map<const Routine *, std::pair<void *, bool>> Functions;
  /// What cuBLAS was last told of the stream and of each mode.
  std::array<std::optional<Word>, 4> Applied;
};

} // namespace

hipblasStatus_t CublasHandle::applySettings(void *Stream) {
  const std::pair<const char *, Word> Wanted[] = {
      {"cublasSetStream_v2", toWord(Stream)},
      {"cublasSetPointerMode_v2",
       Chosen.Scalars == HIPBLAS_POINTER_MODE_DEVICE},
      {"cublasSetMathMode", toCublas(Chosen.Math)},
      {"cublasSetAtomicsMode", Chosen.Atomics == HIPBLAS_ATOMICS_ALLOWED}};
  for (size_t Index = 0; Index != Applied.size(); ++Index) {
    const auto [Setter, Value] = Wanted[Index];
    if (Applied[Index] == Value)
      continue;
    if (int Status = call(cublas().find(Setter), Native, Value))
      return fromCublas(Status);
    Applied[Index] = Value;
  }
  return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t CublasHandle::callOnce(void *Function, const Call &Work) {
  std::vector<Word> Words = {toWord(Native)};
  Word Stride = 0;
  for (const Argument &Each : Work.Arguments) {
    Words.push_back(toCublas(Each));
    if (Each.isPointer())
      Stride = Each.Stride;
    if (Work.Form == Batching::Strides && Each.isOneOf("li"))
      Words.push_back(Stride);
  }
  const hipblasStatus_t Status = fromCublas(callWith(Function, Words));
  return Status == HIPBLAS_STATUS_NOT_SUPPORTED ? unsupported(*Work.Called)
                                                : Status;
}

/// What NVIDIA recommends for sm_90 and later.
static constexpr size_t WorkspaceBytes = size_t{32} << 20;

hipblasStatus_t CublasHandle::queue(void *Function, const Call &Work,
                                    bool TakesTurns, void *Workspace) {
  auto Queue = [&](void *Stream) {
    hipblasStatus_t Status = applySettings(Stream);
    if (Workspace && Status == HIPBLAS_STATUS_SUCCESS) {
      Status = fromCublas(call(cublas().find("cublasSetWorkspace_v2"), Native,
                               Workspace, WorkspaceBytes));
      // Setting the stream again gives cuBLAS its own workspace back.
      Applied.front().reset();
    }
    for (Word Index = 0; Index != (TakesTurns ? Work.Problems : 1); ++Index)
      if (Status == HIPBLAS_STATUS_SUCCESS)
        Status = callOnce(Function, TakesTurns ? Work.problem(Index) : Work);
    return Status;
  };
  return queueNatively(Chosen.Stream, Work.Called->Symbol,
                       HIPBLAS_STATUS_EXECUTION_FAILED, Queue);
}

hipblasStatus_t CublasHandle::run(Call Work) {
  auto [Known, IsNew] = Functions.try_emplace(Work.Called);
  auto &[Function, TakesTurns] = Known->second;
  if (IsNew) {
    Function = findRoutine(*Work.Called, Work.Form);
    TakesTurns = !Function && Work.Form == Batching::Strides;
    if (TakesTurns)
      Function = findRoutine(*Work.Called, Batching::None);
  }
  if (!Function)
    return unsupported(*Work.Called);

  if (!isCapturing(Chosen.Stream))
    return queue(Function, Work, TakesTurns, nullptr);
  // Left to itself, cuBLAS would record an allocation, and the driver lets no
  // graph with one be part of another. The calls on one stream share this
  // block.
  void *Workspace = nullptr;
  if (hipMallocAsync(&Workspace, WorkspaceBytes, Chosen.Stream) != hipSuccess)
    return HIPBLAS_STATUS_ALLOC_FAILED;
  const hipblasStatus_t Status = queue(Function, Work, TakesTurns, Workspace);
  (void)hipFreeAsync(Workspace, Chosen.Stream);
  return Status;
}

std::unique_ptr<Handle> createCublasHandle() {
  void *Create = cublas().find("cublasCreate_v2"), *Native = nullptr;
  if (!Create || !makeContextCurrent())
    return nullptr;
  if (int Status = call(Create, &Native)) {
    sayOnce(std::string("cuBLAS did not start: ") +
            hipblasStatusToString(fromCublas(Status)) +
            "; check that the driver is as new as the toolkit");
    return nullptr;
  }
  return std::make_unique<CublasHandle>(Native);
}

} // namespace hipshot::libraries::blas
