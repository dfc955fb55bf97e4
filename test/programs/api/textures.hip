// Arrays, textures and surfaces, against a model of what CUDA documents. Given
// a file's name, it also writes every filtered value there, so that two devices
// can be compared.
// FLAGS: -std=c++20
#include "expect-error.h"

#include <cmath>

using Floats = std::vector<float>;

static FILE *Log;

enum Fetch { Line, Plane, Volume, Lines, Planes, Cubes };

/// w is the layer.
__global__ void sample(float *Out, const float4 *At, hipTextureObject_t Texture,
                       Fetch Kind) {
  auto [X, Y, Z, W] = At[threadIdx.x].data;
  float &Result = Out[threadIdx.x];
  switch (Kind) {
  case Line:
    return tex1D(&Result, Texture, X);
  case Plane:
    return tex2DLod(&Result, Texture, X, Y, 0);
  case Volume:
    return tex3D(&Result, Texture, X, Y, Z);
  case Lines:
    return tex1DLayered(&Result, Texture, X, int(W));
  case Planes:
    return tex2DLayered(&Result, Texture, X, Y, int(W));
  case Cubes:
    return texCubemapLayered(&Result, Texture, X, Y, Z, int(W));
  }
}

template <class T>
__global__ void fetch(T *Out, hipTextureObject_t Texture, int First) {
  Out[threadIdx.x] = tex1Dfetch<T>(Texture, First + int(threadIdx.x));
}

__global__ void fetchByCoordinate(int *Out, hipTextureObject_t Texture) {
  Out[threadIdx.x] = tex1D<int>(Texture, 0.75f * threadIdx.x - 0.75f);
}

__global__ void gather(int4 *Out, hipTextureObject_t Texture) {
  *Out = tex2Dgather<int4>(Texture, 1.75f, 1.25f, 1);
}

/// Mirrors the first row into the second layer, and reaches outside.
__global__ void mirror(unsigned *Out, hipSurfaceObject_t Surface) {
  int X = int(threadIdx.x) * 4;
  uchar4 Texel = surf2DLayeredread<uchar4>(Surface, X, 0, 0);
  surf2DLayeredwrite(Texel, Surface, 12 - X, 1, 1);
  surf2DLayeredwrite(Texel, Surface, 16 + X, 0, 0);
  surf2DLayeredread(Out, Surface, -4, 0, 0);
  surf2DLayeredread(Out + 1, Surface, 400, 0, 0, hipBoundaryModeClamp);
}

__global__ void readLevels(float *Out, hipTextureObject_t Texture) {
  *Out++ = tex2D<float>(Texture, 0.5f, 0.5f);
  for (float Level : {-3.0f, 0.25f, 1.0f, 1.75f, 9.0f})
    *Out++ = tex2DLod<float>(Texture, 0.5f, 0.5f, Level);
  *Out = tex2DGrad<float>(Texture, 0.5f, 0.5f, {0.25f, 0}, {0, 1});
}

static hipArray_t createArray(const void *Texels, hipChannelFormatDesc Format,
                              hipExtent Size, unsigned Flags = 0) {
  hipMemcpy3DParms Box{};
  HIP_OK(hipMalloc3DArray(&Box.dstArray, &Format, Size, Flags));
  Box.extent = {Size.width, std::max<size_t>(Size.height, 1),
                std::max<size_t>(Size.depth, 1)};
  size_t Pitch = Size.width * (Format.x + Format.y + Format.z + Format.w) / 8;
  Box.srcPtr = {const_cast<void *>(Texels), Pitch, 0, Box.extent.height};
  Box.kind = hipMemcpyHostToDevice;
  HIP_OK(hipMemcpy3D(&Box));
  return Box.dstArray;
}

static hipResourceDesc over(hipArray_t Array) {
  return {hipResourceTypeArray, {{Array}}};
}

static hipResourceDesc over(void *Base, hipChannelFormatDesc Format,
                            size_t Bytes) {
  hipResourceDesc Resource{hipResourceTypeLinear, {}};
  Resource.res.linear = {Base, Format, Bytes};
  return Resource;
}

static hipTextureObject_t createTexture(const hipResourceDesc &Resource,
                                        const hipTextureDesc &Reading = {}) {
  hipTextureObject_t Texture = nullptr;
  HIP_OK(hipCreateTextureObject(&Texture, &Resource, &Reading, nullptr));
  return Texture;
}

struct Model {
  Fetch Kind;
  int Size[3];
  Floats Texels = Floats(size_t(Size[0]) * Size[1] * Size[2]);
  hipTextureDesc Reading = {};

  int rank() const {
    return Kind == Volume ? 3 : Kind == Line || Kind == Lines ? 1 : 2;
  }

  /// Interpolates along the axes from Axis on.
  double at(const float *Place, int Axis, int (&Index)[3]) const {
    if (Axis == rank())
      return Texels[(Index[2] * Size[1] + Index[1]) * Size[0] + Index[0]];
    const int N = Size[Axis];
    auto Side = [&](int I) -> double {
      hipTextureAddressMode Mode = Reading.addressMode[Axis];
      if (Mode == hipAddressModeBorder && (I < 0 || I >= N))
        return Reading.borderColor[0];
      if (Reading.normalizedCoords && Mode == hipAddressModeWrap)
        I = (I % N + N) % N;
      if (Reading.normalizedCoords && Mode == hipAddressModeMirror) {
        I = (I < 0 ? -1 - I : I) % (2 * N);
        I = std::min(I, 2 * N - 1 - I);
      }
      Index[Axis] = std::clamp(I, 0, N - 1);
      return at(Place, Axis + 1, Index);
    };
    double X = double(Place[Axis]) * (Reading.normalizedCoords ? N : 1);
    if (Reading.filterMode == hipFilterModePoint)
      return Side(int(std::floor(X)));
    double Lower = std::floor(X - 0.5), Weight = X - 0.5 - Lower;
    return (1 - Weight) * Side(int(Lower)) + Weight * Side(int(Lower) + 1);
  }
};

static void compare(const Model &Want, const hipResourceDesc &Resource) {
  constexpr size_t Count = 256;
  const Values Random = sampleValues(4 * Count, 7);
  std::vector<float4> Places(Count);
  for (size_t I = 0; I != Count; ++I) {
    // Over five periods, and never so near a texel's edge that rounding tells.
    for (int Axis = 0; Axis != 3; ++Axis) {
      const unsigned Bits = Random[4 * I + Axis];
      const int N = Want.Size[Axis];
      float X = float(I % 2 ? int(Bits % (5 * N)) - 2 * N : int(Bits % N)) +
                0.01f + 0.98f * float(Bits >> 16) / 65536;
      Places[I][Axis] = Want.Reading.normalizedCoords ? X / float(N) : X;
    }
    Places[I].w = float(Random[4 * I + 3] % (Want.Size[2] + 1));
  }
  DeviceArray<float4> At(Places);
  DeviceArray<float> Out(Count);
  hipTextureObject_t Texture = createTexture(Resource, Want.Reading);
  sample<<<1, Count>>>(Out.get(), At.get(), Texture, Want.Kind);
  // The launch is not lost.
  HIP_OK(hipDestroyTextureObject(Texture));

  // Texels lie between 0 and 1, and each axis's weight has 8 bits.
  const bool Filters = Want.Reading.filterMode == hipFilterModeLinear;
  const Floats Got = Out.read();
  double Worst = 0;
  for (size_t I = 0; I != Count; ++I) {
    int Index[3] = {0, 0, std::min(int(Places[I].w), Want.Size[2] - 1)};
    Worst =
        std::max(Worst, std::abs(Got[I] - Want.at(Places[I].data, 0, Index)));
    if (Log && Filters)
      std::fprintf(Log, "%d %.9g\n", Want.rank(), Got[I]);
  }
  if (!(Worst <= (Filters ? Want.rank() / 256.0 : 0))) {
    std::printf("FAIL fetch %d, filter %d, mode %d, normalised %d: off by %g\n",
                Want.Kind, Filters, Want.Reading.addressMode[0],
                Want.Reading.normalizedCoords, Worst);
    ++failures;
  }
}

static void checkModes(Fetch Kind, hipExtent Size, bool IsPitched = false) {
  Model Want{Kind,
             {int(Size.width), std::max(int(Size.height), 1),
              std::max(int(Size.depth), 1)}};
  for (size_t I = 0; unsigned Bits : sampleValues(Want.Texels.size(), Kind))
    Want.Texels[I++] = float(Bits % 1024) / 1024;
  const hipChannelFormatDesc Format = hipCreateChannelDesc<float>();
  hipArray_t Array = createArray(Want.Texels.data(), Format, Size,
                                 Kind >= Lines ? hipArrayLayered : 0);
  hipResourceDesc Resource = over(Array);
  void *Rows = nullptr;
  if (size_t Pitch = 0, Width = Size.width * 4; IsPitched) {
    HIP_OK(hipMallocPitch(&Rows, &Pitch, Width, Size.height));
    HIP_OK(hipMemcpy2DFromArray(Rows, Pitch, Array, 0, 0, Width, Size.height,
                                hipMemcpyDeviceToDevice));
    Resource.resType = hipResourceTypePitch2D;
    Resource.res.pitch2D = {Rows, Format, Size.width, Size.height, Pitch};
  }
  for (int Case = 0; Case != 16; ++Case) {
    for (int Axis = 0; Axis != 3; ++Axis)
      Want.Reading.addressMode[Axis] = hipTextureAddressMode((Case + Axis) % 4);
    Want.Reading.filterMode = hipTextureFilterMode(Case / 4 % 2);
    Want.Reading.normalizedCoords = Case / 8;
    Want.Reading.borderColor[0] = 0.25f;
    compare(Want, Resource);
  }
  HIP_OK(hipFreeArray(Array));
  HIP_OK(hipFree(Rows));
}

static void checkCubes() {
  Floats Numbers(size_t{2} * 2 * 12);
  for (size_t I = 0; I != Numbers.size(); ++I)
    Numbers[I] = float(I);
  hipArray_t Array = createArray(Numbers.data(), hipCreateChannelDesc<float>(),
                                 {2, 2, 12}, hipArrayCubemap | hipArrayLayered);
  hipTextureObject_t Texture = createTexture(over(Array));
  DeviceArray<float4> At(std::vector<float4>{{4, 1, 1, 0},
                                             {-4, 1, 1, 0},
                                             {1, 4, 1, 0},
                                             {1, -4, 1, 1},
                                             {1, -1, 4, 1},
                                             {1, -1, -4, 1}});
  DeviceArray<float> Out(6);
  sample<<<1, 6>>>(Out.get(), At.get(), Texture, Cubes);
  expectEqual("cubes", Out.read(), {0, 5, 11, 37, 43, 46});
  HIP_OK(hipDestroyTextureObject(Texture));
  HIP_OK(hipFreeArray(Array));
}

/// Reads from one before the texels to one after them.
template <class Result, class Stored>
static std::vector<Result> fetchAll(const std::vector<Stored> &Texels,
                                    hipChannelFormatDesc Format,
                                    const hipTextureDesc &Reading = {}) {
  DeviceArray<Stored> In(Texels);
  DeviceArray<Result> Out(Texels.size() + 2);
  hipTextureObject_t Texture =
      createTexture(over(In.get(), Format, In.bytes()), Reading);
  fetch<<<1, Texels.size() + 2>>>(Out.get(), Texture, -1);
  HIP_OK(hipDestroyTextureObject(Texture));
  return Out.read();
}

static void checkCoordinatesInLinearMemory() {
  DeviceArray<int> In({7, -8}), Out(5);
  hipTextureObject_t Texture =
      createTexture(over(In.get(), hipCreateChannelDesc<int>(), In.bytes()));
  fetchByCoordinate<<<1, 5>>>(Out.get(), Texture);
  expectEqual("tex1D of linear memory", Out.read(), {0, 7, 7, -8, 0});
  HIP_OK(hipDestroyTextureObject(Texture));
}

static void checkFormats() {
  const auto Short = hipCreateChannelDesc<short>();
  expectEqual("short", fetchAll<int, short>({-5, 300}, Short), {0, -5, 300, 0});
  expectEqual("half",
              fetchAll<float, unsigned short>({0xc100, 1, 0x7c00},
                                              hipCreateChannelDescHalf()),
              {0, -2.5f, 0x1p-24f, INFINITY, 0});
  hipTextureDesc Reading{};
  Reading.readMode = hipReadModeNormalizedFloat;
  expectEqual("fraction",
              fetchAll<float, short>({-32768, -32767, 32767}, Short, Reading),
              {0, -1, -1, 1, 0});
  Reading.sRGB = 1;
  float4 Colour = fetchAll<float4, uchar4>(
      {{0, 188, 255, 51}}, hipCreateChannelDesc<uchar4>(), Reading)[1];
  EXPECT(Colour.x == 0 && std::abs(Colour.y - 0.5029f) < 1 / 256.0f);
  EXPECT(Colour.z == 1 && std::abs(Colour.w - 0.2f) < 1e-6f);

  const int2 Pairs[] = {{0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}, {0, 6}};
  hipArray_t Array = createArray(Pairs, hipCreateChannelDesc<int2>(), {3, 2, 0},
                                 hipArrayTextureGather);
  HIP_RESOURCE_DESC Resource{HIP_RESOURCE_TYPE_ARRAY, {{Array}}, 0};
  HIP_TEXTURE_DESC Given{};
  Given.flags = HIP_TRSF_READ_AS_INTEGER;
  HIP_RESOURCE_VIEW_DESC View{};
  View.format = HIP_RES_VIEW_FORMAT_SINT_2X32;
  hipTextureObject_t Texture = nullptr;
  HIP_OK(hipTexObjectCreate(&Texture, &Resource, &Given, &View));
  DeviceArray<int4> Out(1);
  gather<<<1, 1>>>(Out.get(), Texture);
  EXPECT(Out.read()[0] == int4(5, 6, 3, 2));
  Resource = {}, Given = {}, View = {};
  HIP_OK(hipTexObjectGetResourceDesc(&Resource, Texture));
  HIP_OK(hipTexObjectGetTextureDesc(&Given, Texture));
  HIP_OK(hipTexObjectGetResourceViewDesc(&View, Texture));
  EXPECT(Resource.res.array.hArray == Array && Given.flags == 1);
  EXPECT(View.format == HIP_RES_VIEW_FORMAT_SINT_2X32);
  HIP_OK(hipTexObjectDestroy(Texture));
  HIP_OK(hipArrayDestroy(Array));
}

static void checkSurface() {
  Values Texels = {1, 2, 3, 4};
  Texels.resize(16);
  hipArray_t Array =
      createArray(Texels.data(), hipCreateChannelDesc<uchar4>(), {4, 2, 2},
                  hipArrayLayered | hipArraySurfaceLoadStore);
  const hipResourceDesc Resource = over(Array);
  hipSurfaceObject_t Surface = nullptr;
  HIP_OK(hipCreateSurfaceObject(&Surface, &Resource));
  DeviceArray<unsigned> Out(Values{9, 9});
  mirror<<<1, 4>>>(Out.get(), Surface);
  expectEqual("outside", Out.read(), {0, 4});

  HIP_MEMCPY3D Box{};
  Box.srcMemoryType = hipMemoryTypeArray, Box.srcArray = Array;
  Box.dstMemoryType = hipMemoryTypeHost, Box.dstHost = Texels.data();
  Box.srcXInBytes = 4, Box.WidthInBytes = 12, Box.Height = Box.Depth = 2;
  HIP_OK(hipDrvMemcpy3D(&Box));
  Texels.resize(12);
  expectEqual("surface", Texels, {2, 3, 4, 0, 0, 0, 0, 0, 0, 3, 2, 1});
  HIP_OK(hipDestroySurfaceObject(Surface));
  EXPECT_ERROR(hipErrorInvalidValue, hipDestroySurfaceObject(Surface));
  HIP_OK(hipFreeArray(Array));
}

static void checkCopies() {
  const HIP_ARRAY_DESCRIPTOR Shape{3, 3, HIP_AD_FORMAT_UNSIGNED_INT32, 1};
  const Values Zeros(9), Numbers = {1, 2, 3, 4, 5, 6};
  hipArray_t First = nullptr, Second = nullptr;
  for (hipArray_t *Each : {&First, &Second}) {
    HIP_OK(hipArrayCreate(Each, &Shape));
    HIP_OK(hipMemcpy2DToArray(*Each, 0, 0, Zeros.data(), 12, 12, 3,
                              hipMemcpyHostToDevice));
  }
  HIP_OK(hipMemcpyToArray(First, 8, 0, Numbers.data(), 24, hipMemcpyDefault));
  HIP_OK(hipMemcpy2DArrayToArray(Second, 4, 1, First, 0, 1, 8, 2));
  HIP_OK(hipMemcpyHtoA(First, 0, &Numbers[5], 4));
  HIP_OK(hipMemcpyAtoA(Second, 4, First, 0, 4));

  // None of these copies anything.
  EXPECT_ERROR(
      hipErrorInvalidValue,
      hipMemcpyToArray(Second, 4, 0, Zeros.data(), 36, hipMemcpyDefault));
  EXPECT_ERROR(hipErrorInvalidValue,
               hipMemcpyHtoA(Second, 0, Zeros.data(), 16));
  EXPECT_ERROR(hipErrorInvalidValue, hipMemcpyHtoA(Second, 2, Zeros.data(), 4));
  EXPECT_ERROR(hipErrorInvalidPitchValue,
               hipMemcpy2DToArray(Second, 0, 0, Zeros.data(), 4, 8, 1,
                                  hipMemcpyDefault));
  Values Got(9);
  HIP_OK(hipMemcpyFromArray(Got.data(), Second, 0, 0, 36, hipMemcpyDefault));
  expectEqual("copies", Got, {0, 6, 0, 0, 2, 3, 0, 5, 6});

  HIP_ARRAY_DESCRIPTOR Told{0, 0, HIP_AD_FORMAT_HALF, 0};
  HIP_OK(hipArrayGetDescriptor(&Told, First));
  EXPECT(Told.Height == 3 && Told.Format == Shape.Format);
  HIP_OK(hipFreeArray(First));
  EXPECT_ERROR(hipErrorContextIsDestroyed, hipFreeArray(First));
  EXPECT_ERROR(hipErrorInvalidHandle, hipArrayGetDescriptor(&Told, First));
  HIP_OK(hipFreeArray(Second));
}

/// The optimiser sees no pointer to what a fetch reads, and must keep the fill.
static void checkGraph() {
  DeviceArray<unsigned> In(4), Out(4);
  const auto Format = hipCreateChannelDesc<unsigned>();
  hipArray_t Array = createArray(Values(4).data(), Format, {4, 0, 0});
  hipStream_t Stream = nullptr;
  HIP_OK(hipStreamCreate(&Stream));
  HIP_OK(hipStreamBeginCapture(Stream, hipStreamCaptureModeGlobal));
  hipTextureObject_t Texture = createTexture(over(In.get(), Format, 16));
  HIP_OK(hipMemsetD32Async(In.get(), 7, 4, Stream));
  fetch<<<1, 4, 0, Stream>>>(Out.get(), Texture, 0);
  HIP_OK(hipMemsetD32Async(In.get(), 8, 4, Stream));
  HIP_OK(hipMemcpy2DToArrayAsync(Array, 0, 0, Out.get(), 16, 16, 1,
                                 hipMemcpyDefault, Stream));
  hipGraph_t Graph = nullptr;
  hipGraphExec_t Exec = nullptr;
  HIP_OK(hipStreamEndCapture(Stream, &Graph));
  HIP_OK(hipGraphInstantiateWithFlags(&Exec, Graph, 0));
  HIP_OK(hipGraphLaunch(Exec, Stream));
  Values Got(4);
  HIP_OK(hipMemcpyAtoH(Got.data(), Array, 0, 16));
  expectEqual("graph", Got, Values(4, 7));

  // Nor may a fetch start before the kernel that writes its texels has ended.
  hipTextureObject_t Back = createTexture(over(Out.get(), Format, 16));
  In.write({1, 2, 3, 4});
  for (int Turn = 0; Turn != 200; ++Turn) {
    fetch<<<1, 4, 0, Stream>>>(Out.get(), Texture, Turn == 150);
    fetch<<<1, 4, 0, Stream>>>(In.get(), Back, Turn == 199);
  }
  expectEqual("burst", In.read(), {3, 4, 0, 0});

  HIP_OK(hipFreeArray(Array));
  EXPECT_ERROR(hipErrorInvalidValue, hipGraphLaunch(Exec, Stream));
  HIP_OK(hipGraphExecDestroy(Exec));
  HIP_OK(hipGraphDestroy(Graph));
  HIP_OK(hipStreamDestroy(Stream));
}

static void checkRefusals() {
  hipArray_t Array = nullptr;
  const auto Float = hipCreateChannelDesc<float>();
  for (hipChannelFormatDesc Format :
       {hipCreateChannelDesc<float3>(), hipCreateChannelDesc<double>(),
        hipCreateChannelDesc(8, 16, 0, 0, hipChannelFormatKindSigned),
        hipCreateChannelDesc(8, 0, 0, 0, hipChannelFormatKindFloat)})
    EXPECT_ERROR(hipErrorInvalidValue, hipMallocArray(&Array, &Format, 4));
  for (hipExtent Size : {hipExtent{0, 1, 1}, {4, 0, 4}, {4, SIZE_MAX, 0}})
    EXPECT_ERROR(hipErrorInvalidValue, hipMalloc3DArray(&Array, &Float, Size));
  EXPECT_ERROR(hipErrorInvalidValue,
               hipMallocArray(&Array, &Float, 4, 4, hipArrayCubemap));

  DeviceArray<int> Memory(4);
  hipTextureObject_t Texture = nullptr;
  hipTextureDesc Reading{};
  for (const hipResourceDesc &Resource :
       {over(Memory.get(), Float, 20), over(Memory.get() + 1, Float, 4),
        over(Memory.get(), Float, 0), over(nullptr, Float, 4)})
    EXPECT_ERROR(
        hipErrorInvalidValue,
        hipCreateTextureObject(&Texture, &Resource, &Reading, nullptr));
  const hipResourceDesc Integers = over(
      createArray(Values(4).data(), hipCreateChannelDesc<int>(), {4, 0, 0}));
  Reading.filterMode = hipFilterModeLinear;
  EXPECT_ERROR(hipErrorInvalidValue,
               hipCreateTextureObject(&Texture, &Integers, &Reading, nullptr));
  hipSurfaceObject_t Surface = nullptr;
  EXPECT_ERROR(hipErrorInvalidValue,
               hipCreateSurfaceObject(&Surface, &Integers));
}

/// Every texel of a level is ten times its number.
static void checkMipmaps() {
  int HasLevels = 0;
  HIP_OK(hipDeviceGetAttribute(&HasLevels, hipDeviceAttributeMaxTexture1DMipmap,
                               0));
  const hipChannelFormatDesc Format = hipCreateChannelDesc<float>();
  hipResourceDesc Resource{hipResourceTypeMipmappedArray, {}};
  hipMipmappedArray_t &Mipmap = Resource.res.mipmap.mipmap;
  EXPECT_ERROR(hipErrorInvalidValue,
               hipMallocMipmappedArray(&Mipmap, &Format, {4, 2, 0}, 4));
  const unsigned Count = HasLevels ? 3 : 1;
  HIP_OK(hipMallocMipmappedArray(&Mipmap, &Format, {4, 2, 0}, Count));
  EXPECT(Mipmap->width == 4 && Mipmap->max_mipmap_level == Count - 1);
  hipArray_t Array = nullptr;
  for (unsigned Level = 0; Level != Count; ++Level) {
    const Floats Texels(8, 10.0f * float(Level));
    const size_t Bytes = 16 >> Level;
    HIP_OK(hipGetMipmappedArrayLevel(&Array, Mipmap, Level));
    HIP_OK(hipMemcpy2DToArray(Array, 0, 0, Texels.data(), Bytes, Bytes,
                              Level ? 1 : 2, hipMemcpyHostToDevice));
    HIP_OK(hipFreeArray(Array));
  }
  EXPECT_ERROR(hipErrorInvalidValue,
               hipGetMipmappedArrayLevel(&Array, Mipmap, Count));

  auto Expect = [&](hipTextureDesc Reading, const Floats &Want) {
    DeviceArray<float> Out(Want.size());
    Reading.normalizedCoords = 1;
    hipTextureObject_t Texture = createTexture(Resource, Reading);
    readLevels<<<1, 1>>>(Out.get(), Texture);
    expectEqual("levels", Out.read(), HasLevels ? Want : Floats(Want.size()));
    HIP_OK(hipDestroyTextureObject(Texture));
  };
  hipTextureDesc Reading{};
  Expect(Reading, {0, 0, 0, 10, 20, 20, 10});
  Reading.mipmapFilterMode = hipFilterModeLinear;
  Reading.mipmapLevelBias = 0.25f;
  Reading.maxMipmapLevelClamp = 1.5f;
  Expect(Reading, {0, 0, 5, 12.5f, 15, 15, 12.5f});
  HIP_OK(hipFreeMipmappedArray(Mipmap));
  EXPECT_ERROR(hipErrorContextIsDestroyed, hipFreeMipmappedArray(Mipmap));
}

int main(int Count, char **Arguments) {
  Log = Count > 1 ? std::fopen(Arguments[1], "w") : nullptr;
  checkModes(Line, {7, 0, 0});
  checkModes(Plane, {13, 6, 0});
  checkModes(Plane, {13, 6, 0}, /*IsPitched=*/true);
  checkModes(Volume, {5, 8, 3});
  checkModes(Lines, {9, 0, 3});
  checkModes(Planes, {4, 5, 3});
  checkCubes();
  checkCoordinatesInLinearMemory();
  checkFormats();
  checkSurface();
  checkCopies();
  checkGraph();
  checkRefusals();
  checkMipmaps();

  const float Texel = 1;
  hipArray_t Array =
      createArray(&Texel, hipCreateChannelDesc<float>(), {1, 0, 0});
  hipTextureObject_t Texture = createTexture(over(Array));
  HIP_OK(hipDeviceReset());
  EXPECT_ERROR(hipErrorInvalidValue, hipDestroyTextureObject(Texture));
  EXPECT_ERROR(hipErrorContextIsDestroyed, hipFreeArray(Array));
  return finish();
}
