// hipBLAS on NVIDIA's cuBLAS, whose routines take their arguments in the same
// order.
#include "libraries/common/Elements.h"
#include "libraries/common/StreamWork.h"
#include "libraries/hipblas/Handle.h"

#include <cstring>
#include <optional>
#include <unordered_map>
#include <utility>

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
  const bool HasSizes = Called.Kind.Roles.find('n') != std::string_view::npos;
  const std::string Width = Called.isWide() && HasSizes ? "_64" : "";
  if (Called.Prefix.empty())
    return cublas().find(Name + "Ex" + Width);
  // Without _v2, a routine that has both names is the one that takes no handle.
  void *Found = cublas().find(Name + "_v2" + Width);
  return Found ? Found : cublas().find(Name + Width);
}

namespace {

/// The function that serves a routine, and how that takes its problems.
struct Counterpart {
  void *Function = nullptr;
  Batching Form = Batching::None;
};

class CublasHandle final : public Handle {
public:
  explicit CublasHandle(void *Native) : Native(Native) {}
  ~CublasHandle() override { call(cublas().find("cublasDestroy_v2"), Native); }

  hipblasStatus_t run(Call Work) override;

private:
  hipblasStatus_t applySettings(void *Stream);
  hipblasStatus_t callOnce(void *Function, const Call &Work);
  /// Makes Count calls, each given by its index, as one command.
  template <class Function>
  hipblasStatus_t queue(const Routine &Called, Word Count, Function CallOne);
  hipblasStatus_t runInTurns(void *Function, Call &Work);
  hipblasStatus_t runAsBatch(void *Function, const Call &Work);

  void *Native;
  std::unordered_map<const Routine *, Counterpart> Counterparts;
  /// What cuBLAS was last told of the stream and of each mode.
  std::array<std::optional<Word>, 4> Applied;
};

} // namespace

static Counterpart findCounterpart(const Routine &Called, Batching Wanted) {
  for (Batching Form : {Wanted, Batching::None, Batching::Pointers})
    if (void *Function = findRoutine(Called, Form))
      return {Function, Form};
  return {};
}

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
  // cuBLAS's complex types are more strictly aligned than hipBLAS's older ones.
  struct alignas(16) Scalar {
    char Bytes[16];
  } Scalars[2], *Copy = Scalars;
  Word Stride = 0;
  for (const Argument &Each : Work.Arguments) {
    Words.push_back(toCublas(Each));
    if (Each.Role == 'a' && Each.Value != 0 &&
        Chosen.Scalars == HIPBLAS_POINTER_MODE_HOST)
      Words.back() = toWord(
          std::memcpy(Copy++, toPointer(Each.Value), Each.Elements.Bytes));
    if (Each.isPointer())
      Stride = Each.Stride;
    if (Work.Form == Batching::Strides && Each.isOneOf("li"))
      Words.push_back(Stride);
  }
  const hipblasStatus_t Status = fromCublas(callWith(Function, Words));
  return Status == HIPBLAS_STATUS_NOT_SUPPORTED ? unsupported(*Work.Called)
                                                : Status;
}

template <class Function>
hipblasStatus_t CublasHandle::queue(const Routine &Called, Word Count,
                                    Function CallOne) {
  // What NVIDIA recommends for sm_90 and later.
  constexpr size_t WorkspaceBytes = size_t{32} << 20;
  // Left to itself, cuBLAS would record an allocation, and the driver lets no
  // graph with one be part of another. The calls on one stream share this
  // block.
  StreamBlock Workspace(Chosen.Stream);
  if (isCapturing(Chosen.Stream) && !Workspace.allocate(WorkspaceBytes))
    return HIPBLAS_STATUS_ALLOC_FAILED;
  auto Queue = [&](void *Stream) {
    hipblasStatus_t Status = applySettings(Stream);
    if (Workspace.Base && Status == HIPBLAS_STATUS_SUCCESS) {
      Status = fromCublas(call(cublas().find("cublasSetWorkspace_v2"), Native,
                               Workspace.Base, WorkspaceBytes));
      // Setting the stream again gives cuBLAS its own workspace back.
      Applied.front().reset();
    }
    for (Word Index = 0; Index != Count && Status == HIPBLAS_STATUS_SUCCESS;
         ++Index)
      Status = CallOne(Index);
    return Status;
  };
  return queueNatively(Chosen.Stream, Called.Symbol,
                       HIPBLAS_STATUS_EXECUTION_FAILED, Queue);
}

/// A call for each problem. A batch's pointers are first fetched to the host.
hipblasStatus_t CublasHandle::runInTurns(void *Function, Call &Work) {
  std::vector<std::vector<Word>> Fetched;
  for (Argument &Each : Work.Arguments) {
    if (Work.Form != Batching::Pointers || !Each.isListed() || Each.Value == 0)
      continue;
    Word *Copy = Fetched.emplace_back(Work.Problems).data();
    if (hipMemcpyWithStream(Copy, toPointer(Each.Value),
                            Work.Problems * sizeof(Word), hipMemcpyDefault,
                            Chosen.Stream) != hipSuccess)
      return HIPBLAS_STATUS_EXECUTION_FAILED;
    Each.Value = toWord(Copy);
  }
  return queue(*Work.Called, Work.Problems, [&](Word Index) {
    return callOnce(Function, Work.problem(Index));
  });
}

/// cuBLAS's solvers take only lists of pointers, and pivots with no gaps.
hipblasStatus_t CublasHandle::runAsBatch(void *Function, const Call &Work) {
  std::vector<Word> Lists;
  for (const Argument &Each : Work.Arguments)
    for (Word Index = 0; Each.isListed() && Index != Work.Problems; ++Index)
      Lists.push_back(Each.Value + Index * Each.Stride * Each.Elements.Bytes);
  const size_t Bytes = Lists.size() * sizeof(Word);
  StreamBlock OnDevice(Chosen.Stream);
  if (!OnDevice.allocate(Bytes) ||
      hipMemcpyAsync(OnDevice.Base, Lists.data(), Bytes, hipMemcpyHostToDevice,
                     Chosen.Stream) != hipSuccess)
    return HIPBLAS_STATUS_ALLOC_FAILED;

  const Argument *Pivots = Work.find("Q");
  const Word AtOnce =
      Pivots && Pivots->Stride != Work.Size.N ? 1 : Work.Problems;
  return queue(*Work.Called, Work.Problems / AtOnce, [&](Word Index) {
    Call Part = Work.problem(Index);
    Word Place = Index;
    for (Argument &Each : Part.Arguments)
      if (Each.isListed())
        Each.Value = toWord(static_cast<Word *>(OnDevice.Base) +
                            std::exchange(Place, Place + Work.Problems));
    Part.Arguments.push_back({'#', AtOnce, {}, {}});
    return callOnce(Function, Part);
  });
}

hipblasStatus_t CublasHandle::run(Call Work) {
  const Routine &Called = *Work.Called;
  const auto [Known, IsNew] = Counterparts.try_emplace(&Called);
  if (IsNew)
    Known->second = findCounterpart(Called, Work.Form);
  const auto [Function, Form] = Known->second;
  // cuBLAS fits only a tall matrix that is not transposed.
  const bool IsOtherFit = Called.Kind.Name == "gels" &&
                          (!Work.Size.PlainA || Work.Size.M < Work.Size.N);
  if (!Function || IsOtherFit)
    return unsupported(Called);
  if (Form == Work.Form)
    return queue(Called, 1, [&](Word) { return callOnce(Function, Work); });

  // Lists of pointers would have to pass between the host and the device.
  if ((Form == Batching::Pointers || Work.Form == Batching::Pointers) &&
      isCapturing(Chosen.Stream)) {
    sayUnsupported(std::string("capturing ") + Called.Symbol);
    return HIPBLAS_STATUS_NOT_SUPPORTED;
  }
  return Form == Batching::None ? runInTurns(Function, Work)
                                : runAsBatch(Function, Work);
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
