// A large GEMM, SpMV and FFT, and a loop of small kernels with a small GEMM: by
// hipBLAS and its kin under Hipshot, and by NVIDIA's libraries under nvcc.
//
// Prints "name median_us", and exits with 1 on a wrong result.
#include <hipblas/hipblas.h>
#include <hipfft/hipfft.h>
#include <hipsparse/hipsparse.h>

#include "measure.h"

#define OK(...) EXPECT((__VA_ARGS__) == 0)

using Floats = std::vector<float>;

/// Times calls made back to back, and the wait that ends them.
template <class Call>
static void report(const char *Name, int Calls, Call Run) {
  std::vector<double> Times(21);
  for (double &Time : Times)
    Time = microsecondsOf([&] {
      for (int Done = 0; Done < Calls; ++Done)
        Run();
      HIP_OK(hipDeviceSynchronize());
    });
  std::printf("%s %.2f\n", Name, medianOf(Times) / Calls);
}

static void multiply(hipblasHandle_t Blas, int Size, const float *A,
                     const float *B, float *C) {
  const float One = 1, Zero = 0;
  OK(hipblasSgemm(Blas, HIPBLAS_OP_N, HIPBLAS_OP_N, Size, Size, Size, &One, A,
                  Size, B, Size, &Zero, C, Size));
}

static void timeGemm(hipblasHandle_t Blas) {
  constexpr size_t Size = 4096;
  const DeviceArray<float> A(Floats(Size * Size, 2)), C(Size * Size);
  report("gemm", 3, [&] { multiply(Blas, Size, A.get(), A.get(), C.get()); });
  expectEqual("gemm", C.read(), Floats(Size * Size, 4 * Size));
}

static void timeSpmv() {
  constexpr int Rows = 1 << 21, Band = 16;
  std::vector<int> Starts(Rows + 1), Places(size_t{Rows} * Band);
  for (int Row = 0; Row <= Rows; ++Row)
    Starts[Row] = Row * Band;
  for (int Each = 0; Each != Rows * Band; ++Each)
    Places[Each] = std::min(Each / Band, Rows - Band) + Each % Band;
  const DeviceArray<int> Offsets(Starts), Columns(Places);
  const DeviceArray<float> Numbers(Floats(Places.size(), 2)),
      X(Floats(Rows, 3)), Y(size_t{Rows});
  hipsparseHandle_t Sparse;
  hipsparseSpMatDescr_t A;
  hipsparseDnVecDescr_t In, Out;
  OK(hipsparseCreate(&Sparse));
  OK(hipsparseCreateCsr(&A, Rows, Rows, Places.size(), Offsets.get(),
                        Columns.get(), Numbers.get(), HIPSPARSE_INDEX_32I,
                        HIPSPARSE_INDEX_32I, HIPSPARSE_INDEX_BASE_ZERO,
                        HIP_R_32F));
  OK(hipsparseCreateDnVec(&In, Rows, X.get(), HIP_R_32F));
  OK(hipsparseCreateDnVec(&Out, Rows, Y.get(), HIP_R_32F));
  const float One = 1, Zero = 0;
  size_t Bytes = 0;
  OK(hipsparseSpMV_bufferSize(Sparse, HIPSPARSE_OPERATION_NON_TRANSPOSE, &One,
                              A, In, &Zero, Out, HIP_R_32F,
                              HIPSPARSE_SPMV_ALG_DEFAULT, &Bytes));
  const DeviceArray<char> Scratch(Bytes + 1);
  report("spmv", 20, [&] {
    OK(hipsparseSpMV(Sparse, HIPSPARSE_OPERATION_NON_TRANSPOSE, &One, A, In,
                     &Zero, Out, HIP_R_32F, HIPSPARSE_SPMV_ALG_DEFAULT,
                     Scratch.get()));
  });
  expectEqual("spmv", Y.read(), Floats(Rows, 6 * Band));
}

/// The transform of an impulse is flat.
static void timeFft() {
  constexpr size_t Size = 4096;
  std::vector<float2> Impulse(Size * Size);
  Impulse[0].x = 1;
  const DeviceArray<float2> In(Impulse), Out(Size * Size);
  hipfftHandle Plan;
  OK(hipfftPlan2d(&Plan, Size, Size, HIPFFT_C2C));
  report("fft", 20,
         [&] { OK(hipfftExecC2C(Plan, In.get(), Out.get(), HIPFFT_FORWARD)); });
  const std::vector<float2> Got = Out.read();
  EXPECT(std::all_of(Got.begin(), Got.end(), [](float2 Each) {
    return fabsf(Each.x - 1) + fabsf(Each.y) < 1e-5F;
  }));
}

__global__ void increment(float *Data) {
  Data[blockIdx.x * blockDim.x + threadIdx.x] += 1;
}

/// Each kernel and product depends on the one before.
static void timeLoop(const char *Name, hipblasHandle_t Blas,
                     hipStream_t Stream) {
  constexpr size_t Size = 32, Kernels = 20;
  Floats Diagonal(Size * Size);
  for (size_t Row = 0; Row != Size; ++Row)
    Diagonal[Row * (Size + 1)] = 1;
  const DeviceArray<float> Identity(Diagonal), Even(Size * Size),
      Odd(Size * Size);
  float *Now = Even.get(), *Next = Odd.get(), Total = 0;
  OK(hipblasSetStream(Blas, Stream));
  report(Name, 100, [&] {
    for (size_t Done = 0; Done != Kernels; ++Done)
      increment<<<Size * Size / 256, 256, 0, Stream>>>(Now);
    multiply(Blas, Size, Identity.get(), Now, Next);
    std::swap(Now, Next);
    Total += Kernels;
  });
  expectEqual(Name, Even.read(), Floats(Size * Size, Total));
}

int main() {
  hipblasHandle_t Blas;
  hipStream_t Stream;
  if (hipblasCreate(&Blas) != 0)
    return 1;
  HIP_OK(hipStreamCreateWithFlags(&Stream, hipStreamNonBlocking));
  timeGemm(Blas);
  timeSpmv();
  timeFft();
  timeLoop("loop_on_stream", Blas, Stream);
  timeLoop("loop_on_null_stream", Blas, nullptr);
  return failures != 0;
}
