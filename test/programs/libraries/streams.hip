// A call of hipBLAS, hipSPARSE or hipFFT is a command in its stream: it keeps
// its place among gathered launches, and becomes a node of a captured graph.
// REQUIRES: hipblas hipfft hipsparse
// FLAGS: -lhipblas -lhipfft -lhipsparse
// LEVELS: 1
// UNSANITIZED: the libraries are linked to the ordinary runtime
#include "matrices.h"

#include <hipblas/hipblas.h>
#include <hipfft/hipfft.h>
#include <hipshot/interop.h>
#include <hipsparse/hipsparse.h>

#include <numeric>

#define OK(...) EXPECT((__VA_ARGS__) == 0)

constexpr int Count = 16, Modulus = 101;

/// No two steps commute, and each leaves small whole numbers.
__global__ void mix(float *To, const float *From, int Amount) {
  const int Value = int(rintf(From[threadIdx.x]));
  To[threadIdx.x] = float((3 * Value + Amount + threadIdx.x) % Modulus);
}

/// Each library multiplies X, into Y, by a number of its own.
class Pipeline {
public:
  explicit Pipeline(hipStream_t Stream) : Stream(Stream) {
    std::vector<int> Counting(Count + 1);
    std::iota(Counting.begin(), Counting.end(), 0);
    Indices.write(Counting);
    OK(hipblasCreate(&Blas));
    OK(hipblasSetStream(Blas, Stream));
    OK(hipfftPlan1d(&Plan, Count / 2, HIPFFT_C2C, 1));
    OK(hipfftSetStream(Plan, Stream));
    OK(hipsparseCreate(&Sparse));
    OK(hipsparseSetStream(Sparse, Stream));
    OK(hipsparseCreateCsr(&Diagonal, Count, Count, Count, Indices.get(),
                          Indices.get(), Fives.get(), HIPSPARSE_INDEX_32I,
                          HIPSPARSE_INDEX_32I, HIPSPARSE_INDEX_BASE_ZERO,
                          HIP_R_32F));
    OK(hipsparseCreateDnVec(&In, Count, X.get(), HIP_R_32F));
    OK(hipsparseCreateDnVec(&Out, Count, Y.get(), HIP_R_32F));
  }
  Pipeline(const Pipeline &) = delete;
  ~Pipeline() {
    OK(hipsparseDestroyDnVec(In));
    OK(hipsparseDestroyDnVec(Out));
    OK(hipsparseDestroySpMat(Diagonal));
    OK(hipsparseDestroy(Sparse));
    OK(hipfftDestroy(Plan));
    OK(hipblasDestroy(Blas));
  }

  void queue(int Factor) {
    const float Alpha = float(Factor), Zero = 0;
    OK(hipblasSgemm(Blas, HIPBLAS_OP_N, HIPBLAS_OP_N, Count, 1, 1, &Alpha,
                    X.get(), Count, Fives.get(), 1, &Zero, Y.get(), Count));
    queueKernels();
    size_t Bytes = 0;
    OK(hipsparseSpMV_bufferSize(Sparse, HIPSPARSE_OPERATION_NON_TRANSPOSE,
                                &Alpha, Diagonal, In, &Zero, Out, HIP_R_32F,
                                HIPSPARSE_SPMV_ALG_DEFAULT, &Bytes));
    EXPECT(Bytes <= Scratch.bytes());
    OK(hipsparseSpMV(Sparse, HIPSPARSE_OPERATION_NON_TRANSPOSE, &Alpha,
                     Diagonal, In, &Zero, Out, HIP_R_32F,
                     HIPSPARSE_SPMV_ALG_DEFAULT, Scratch.get()));
    queueKernels();
    auto *Signal = reinterpret_cast<float2 *>(X.get()),
         *Result = reinterpret_cast<float2 *>(Y.get());
    OK(hipfftExecC2C(Plan, Signal, Result, HIPFFT_FORWARD));
    OK(hipfftExecC2C(Plan, Result, Result, HIPFFT_BACKWARD));
    queueKernels();
  }

  /// Does on the host what queue() does on the device.
  void follow(int Factor) {
    for (int Index = 0; Index != Count; ++Index)
      for (int Scale : {5 * Factor, 5 * Factor, Count / 2}) {
        int Value = int(Want[Index]) * Scale;
        for (int Step = 0; Step != Burst; ++Step)
          Value = (3 * Value + Step + Index) % Modulus;
        Want[Index] = float(Value);
      }
  }

  void check(const char *What) {
    HIP_OK(hipStreamSynchronize(Stream));
    expectEqual(What, X.read(), Want);
  }

  hipGraph_t capture(int Factor) {
    hipGraph_t Graph = nullptr;
    HIP_OK(hipStreamBeginCapture(Stream, hipStreamCaptureModeGlobal));
    queue(Factor);
    HIP_OK(hipStreamEndCapture(Stream, &Graph));
    return Graph;
  }

  /// A result on the host needs a wait, which no graph can hold.
  void checkUncapturable() {
    hipGraph_t Graph = nullptr;
    float Sum = 0;
    HIP_OK(hipStreamBeginCapture(Stream, hipStreamCaptureModeGlobal));
    EXPECT(hipblasSasum(Blas, Count, X.get(), 1, &Sum) != 0);
    EXPECT(hipStreamEndCapture(Stream, &Graph) ==
           hipErrorStreamCaptureInvalidated);
    (void)hipGetLastError();
  }

private:
  static constexpr int Burst = 12;

  void queueKernels() {
    for (int Step = 0; Step != Burst; ++Step)
      mix<<<1, Count, 0, Stream>>>(X.get(), Step ? X.get() : Y.get(), Step);
  }

  hipStream_t Stream;
  std::vector<float> Want = std::vector<float>(Count, 1);
  DeviceArray<float> X{Want}, Y{Want}, Fives{std::vector<float>(Count, 5)};
  DeviceArray<int> Indices{size_t{Count + 1}};
  DeviceArray<char> Scratch{size_t{1} << 20};
  hipblasHandle_t Blas = nullptr;
  hipfftHandle Plan = nullptr;
  hipsparseHandle_t Sparse = nullptr;
  hipsparseSpMatDescr_t Diagonal = nullptr;
  hipsparseDnVecDescr_t In = nullptr, Out = nullptr;
};

static void checkOrder(hipStream_t Stream) {
  Pipeline Work(Stream);
  for (int Round = 0; Round != 100; ++Round) {
    Work.queue(1 + Round % 3);
    Work.follow(1 + Round % 3);
  }
  Work.check("in order");
}

static void checkGraphs(hipStream_t Stream) {
  Pipeline Work(Stream);
  hipGraph_t First = Work.capture(2), Second = Work.capture(3), Clone, Parent;
  Work.check("a capture runs nothing");
  hipGraphNode_t Node;
  hipGraphExec_t Exec, Nested;
  HIP_OK(hipGraphClone(&Clone, First));
  HIP_OK(hipGraphCreate(&Parent, 0));
  HIP_OK(hipGraphAddChildGraphNode(&Node, Parent, nullptr, 0, First));
  HIP_OK(hipGraphDestroy(First));
  HIP_OK(hipGraphInstantiate(&Exec, Clone, nullptr, nullptr, 0));
  HIP_OK(hipGraphInstantiate(&Nested, Parent, nullptr, nullptr, 0));
  HIP_OK(hipGraphDestroy(Clone));
  HIP_OK(hipGraphDestroy(Parent));
  for (hipGraphExec_t Each : {Exec, Nested, Exec}) {
    HIP_OK(hipGraphLaunch(Each, Stream));
    Work.follow(2);
  }
  HIP_OK(hipGraphExecDestroy(Nested));

  hipGraphExecUpdateResult Outcome;
  HIP_OK(hipGraphExecUpdate(Exec, Second, &Node, &Outcome));
  HIP_OK(hipGraphDestroy(Second));
  HIP_OK(hipGraphLaunch(Exec, Stream));
  HIP_OK(hipGraphExecDestroy(Exec));
  Work.follow(3);
  Work.check("launched and updated");

  Work.checkUncapturable();
  Work.queue(1);
  Work.follow(1);
  Work.check("after the captures");
}

/// The calls with which the libraries queue their work on NVIDIA.
static void checkInterop(hipStream_t Stream) {
  void *Native = nullptr;
  EXPECT(hipshotStreamBeginNative(Stream, nullptr) == hipErrorInvalidValue);
  EXPECT(hipshotTrustLibrary("") == hipErrorInvalidValue);
  HIP_OK(hipshotStreamBeginNative(Stream, &Native));
  EXPECT(hipshotStreamEndNative(Stream, &Native, "") == hipErrorInvalidValue);
  HIP_OK(hipshotStreamEndNative(Stream, Native, "nothing"));

  hipGraph_t Graph = nullptr;
  HIP_OK(hipStreamBeginCapture(Stream, hipStreamCaptureModeGlobal));
  if (isOpenCl() || isAmd()) {
    EXPECT(hipshotStreamBeginNative(Stream, &Native) ==
           hipErrorStreamCaptureUnsupported);
    EXPECT(hipStreamEndCapture(Stream, &Graph) ==
           hipErrorStreamCaptureInvalidated);
  } else {
    size_t Nodes = 1;
    HIP_OK(hipshotStreamBeginNative(Stream, &Native));
    HIP_OK(hipshotStreamEndNative(Stream, Native, "nothing"));
    HIP_OK(hipStreamEndCapture(Stream, &Graph));
    HIP_OK(hipGraphGetNodes(Graph, nullptr, &Nodes));
    EXPECT(Nodes == 0);
    HIP_OK(hipGraphDestroy(Graph));
  }
  (void)hipGetLastError();
}

int main() {
  if (hipblasHandle_t Handle; !hasLibraries()) {
    EXPECT(hipblasCreate(&Handle) == HIPBLAS_STATUS_NOT_INITIALIZED);
    return finish();
  }
  checkOrder(nullptr);
  for (unsigned Flags : {hipStreamDefault, hipStreamNonBlocking}) {
    hipStream_t Stream;
    HIP_OK(hipStreamCreateWithFlags(&Stream, Flags));
    checkOrder(Stream);
    // ROCm's libraries do not see a capture.
    if (!isAmd())
      checkGraphs(Stream);
    checkInterop(Stream);
    HIP_OK(hipStreamDestroy(Stream));
  }
  return finish();
}
