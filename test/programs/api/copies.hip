// Copies and fills in one, two and three dimensions, and of device variables.
// LEVELS: 0
#include "expect-error.h"

#include <numeric>

using Bytes = std::vector<unsigned char>;

__device__ unsigned Table[4] = {1, 2, 3, 4};
__constant__ unsigned Factor;

__global__ void scaleTable() { Table[threadIdx.x] *= Factor; }

static void linear() {
  Values Want = sampleValues(16, 1), Got(16);
  DeviceArray<unsigned> First(16), Second(16);
  HIP_OK(hipMemcpyHtoD(First.get(), Want.data(), 64));
  HIP_OK(hipMemcpyDtoD(Second.get(), First.get(), 32));
  HIP_OK(hipMemcpyPeer(Second.get() + 8, 0, First.get() + 8, 0, 32));
  HIP_OK(hipMemsetD32(Second.get(), -2, 2));
  HIP_OK(hipMemsetD16Async(Second.get() + 2, 0xABCD, 2));
  HIP_OK(hipMemset(Second.get() + 3, 0x1FE, 4));
  HIP_OK(hipMemcpyDtoH(Got.data(), Second.get(), 64));
  Want[0] = Want[1] = -2, Want[2] = 0xABCDABCD, Want[3] = 0xFEFEFEFE;
  expectEqual("linear", Got, Want);
  HIP_OK(hipMemcpy(Got.data(), &Want[8], 4, hipMemcpyHostToHost));
  EXPECT(Got[0] == Want[8]);

  HIP_OK(hipMemcpy(nullptr, nullptr, 0, hipMemcpyHostToDevice));
  HIP_OK(hipMemset(nullptr, 0, 0));
  EXPECT_ERROR(hipErrorInvalidValue,
               hipMemcpyHtoD(First.get() + 1, Want.data(), 64));
  EXPECT_ERROR(hipErrorInvalidValue, hipMemsetD32(First.get(), 0, 17));
  EXPECT_ERROR(hipErrorInvalidValue, hipMemsetD32(First.get(), 0, 1ul << 62));
  EXPECT_ERROR(hipErrorInvalidValue, hipMemset(Got.data(), 0, 4));
  EXPECT_ERROR(hipErrorInvalidValue, hipMemcpyHtoD(Got.data(), Want.data(), 4));
  EXPECT_ERROR(hipErrorInvalidMemcpyDirection,
               hipMemcpy(First.get(), Want.data(), 4, hipMemcpyKind(5)));
  EXPECT_ERROR(hipErrorInvalidDevice,
               hipMemcpyPeerAsync(First.get(), 99, Second.get(), 0, 4));
}

static void rows() {
  constexpr size_t Width = 5, Height = 3;
  Bytes Want(Width * Height), Got(Want.size());
  std::iota(Want.begin(), Want.end(), 1);
  char *Image;
  size_t Pitch = 0;
  HIP_OK(hipMallocPitch(&Image, &Pitch, Width, Height));
  HIP_OK(hipMemcpy2D(Image, Pitch, Want.data(), Width, Width, Height,
                     hipMemcpyHostToDevice));
  HIP_OK(hipMemset2D(Image + Pitch + 1, Pitch, 99, 2, 2));
  HIP_OK(hipMemcpy2DAsync(Got.data(), Width, Image, Pitch, Width, Height,
                          hipMemcpyDeviceToHost));
  HIP_OK(hipDeviceSynchronize());
  Want[6] = Want[7] = Want[11] = Want[12] = 99;
  expectEqual("rows", Got, Want);
  EXPECT_ERROR(hipErrorInvalidPitchValue,
               hipMemcpy2D(Got.data(), Width - 1, Image, Pitch, Width, Height,
                           hipMemcpyDefault));
  EXPECT_ERROR(hipErrorInvalidValue,
               hipMemset2D(Image, Pitch, 0, Width, Height + 1));
  EXPECT_ERROR(hipErrorInvalidValue,
               hipMemset2D(Image, Pitch, 0, Pitch + 1, 1));
  HIP_OK(hipFree(Image));
}

static void boxes() {
  constexpr size_t Side = 4;
  const hipExtent Whole = make_hipExtent(Side, Side, Side);
  hipPitchedPtr Volume;
  HIP_OK(hipMalloc3D(&Volume, Whole));
  HIP_OK(hipMemset3D(Volume, 1, Whole));
  HIP_OK(hipMemset3DAsync(Volume, 2, make_hipExtent(1, 2, 3)));

  Bytes Small{10, 11, 12, 13, 14, 15, 16, 17}, Got(Side * Side * Side);
  hipMemcpy3DParms In{}, Out{};
  In.srcPtr = make_hipPitchedPtr(Small.data(), 2, 2, 2);
  In.dstPtr = Volume;
  In.dstPos = make_hipPos(2, 1, 2);
  In.extent = make_hipExtent(2, 2, 2);
  In.kind = hipMemcpyHostToDevice;
  HIP_OK(hipMemcpy3DAsync(&In));
  Out.srcPtr = Volume;
  Out.dstPtr = make_hipPitchedPtr(Got.data(), Side, Side, Side);
  Out.extent = Whole;
  Out.kind = hipMemcpyDeviceToHost;
  HIP_OK(hipMemcpy3D(&Out));

  Bytes Want(Got.size(), 1);
  auto At = [&](size_t X, size_t Y, size_t Z) -> auto & {
    return Want[X + Side * (Y + Side * Z)];
  };
  for (size_t I = 0; I < 6; ++I)
    At(0, I % 2, I / 2) = 2;
  for (size_t I = 0; I < 8; ++I)
    At(2 + I % 2, 1 + I / 2 % 2, 2 + I / 4) = Small[I];
  expectEqual("boxes", Got, Want);

  for (hipPos Outside :
       {make_hipPos(0, 3, 0), make_hipPos(0, 0, 3), make_hipPos(0, 0, 400),
        make_hipPos(Volume.pitch, 0, 0)}) {
    In.dstPos = Outside;
    EXPECT_ERROR(hipErrorInvalidValue, hipMemcpy3D(&In));
  }
  EXPECT_ERROR(hipErrorInvalidValue, hipMemcpy3D(nullptr));
  EXPECT_ERROR(hipErrorInvalidValue,
               hipMemset3D(Volume, 0, make_hipExtent(1, 1, 5)));
  HIP_OK(hipFree(Volume.ptr));
}

static void symbols() {
  unsigned Ten = 10, Seven = 7;
  Values Got(4);
  HIP_OK(hipMemcpyToSymbol(Factor, &Ten, sizeof Ten));
  HIP_OK(hipMemcpyToSymbolAsync(HIP_SYMBOL(Table), &Seven, sizeof Seven, 8,
                                hipMemcpyDefault));
  scaleTable<<<1, 4>>>();
  HIP_OK(hipMemcpyFromSymbol(Got.data(), Table, 16));
  expectEqual("table", Got, {10, 20, 70, 40});

  void *Address = nullptr;
  size_t Size = 0;
  HIP_OK(hipGetSymbolAddress(&Address, Table));
  HIP_OK(hipGetSymbolSize(&Size, Table));
  HIP_OK(hipMemset(Address, 0, Size - 4));
  HIP_OK(hipMemcpyFromSymbolAsync(Got.data(), Table, 8, 8));
  HIP_OK(hipDeviceSynchronize());
  expectEqual("through its address", Got, {0, 40, 70, 40});

  EXPECT_ERROR(hipErrorInvalidValue, hipFree(Address));
  EXPECT_ERROR(hipErrorInvalidSymbol, hipMemcpyToSymbol(Ten, &Ten, 4));
  EXPECT_ERROR(hipErrorInvalidValue, hipMemcpyToSymbol(Table, &Ten, 4, 13));
  EXPECT_ERROR(hipErrorInvalidValue,
               hipMemcpyFromSymbol(&Ten, Table, 4, SIZE_MAX));
  EXPECT_ERROR(hipErrorInvalidMemcpyDirection,
               hipMemcpyToSymbol(Table, &Ten, 4, 0, hipMemcpyDeviceToHost));
}

static void freed() {
  DeviceArray<unsigned> Live(1);
  unsigned *Pinned = nullptr, Host = 0;
  void *Small = nullptr, *Large = nullptr;
  HIP_OK(hipHostMalloc(&Pinned, 4));
  HIP_OK(hipMalloc(&Small, 4));
  HIP_OK(hipMalloc(&Large, 64 << 20));
  for (void *Gone : {Small, Large}) {
    HIP_OK(hipFree(Gone));
    EXPECT_ERROR(hipErrorInvalidValue, hipMemcpyDtoD(Gone, Live.get(), 4));
    EXPECT_ERROR(hipErrorInvalidValue,
                 hipMemcpyDtoDAsync(Live.get(), Gone, 4, nullptr));
    EXPECT_ERROR(hipErrorInvalidValue, hipMemcpyHtoD(Gone, Pinned, 4));
    EXPECT_ERROR(hipErrorInvalidValue, hipMemcpyDtoH(Pinned, Gone, 4));
  }
  // The addresses still decide the direction of a copy that names a wrong one.
  Live.write({5});
  HIP_OK(hipMemcpy(&Host, Live.get(), 4, hipMemcpyDeviceToDevice));
  EXPECT(Host == 5);
}

int main() {
  linear();
  rows();
  boxes();
  symbols();
  freed();
  return finish();
}
