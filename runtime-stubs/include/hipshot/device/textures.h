// Reading textures, and reading and writing surfaces (docs/textures.md). All of
// it is templates, so a program that uses none pays only for parsing.
#pragma once

#include <hipshot/api/texture.h>
#include <hipshot/device/target.h>
#include <hipshot/missing/textures.h>

namespace __hipshot {

/// The plural ones are layered.
enum class Geometry {
  Indexed,
  OneLine,
  OnePlane,
  OneVolume,
  OneCube,
  Lines,
  Planes,
  Cubes
};

/// Four channels, each a float or a 32-bit integer as the texture decides.
struct TexelWords {
  unsigned Word[4];
};

} // namespace __hipshot

// Each defines fetchTexel, fetchAtLevel, levelOfSteps, gatherChannel,
// readSurface and writeSurface.
#if defined(__HIP_DEVICE_COMPILE__) && defined(__NVPTX__)
#include <hipshot/device/nvptx/textures.h>
#else
#include <hipshot/device/sampler.h>
#endif

namespace __hipshot {

template <class Type> __HIPSHOT_DEVICE Type fromWords(const TexelWords &Value) {
  using Element = typename TexelOf<Type>::Element;
  static_assert(__is_same(Element, float) ||
                    (__is_integral(Element) && sizeof(Element) <= 4),
                "a texture gives floats, or integers of up to 32 bits");
  Element Parts[TexelOf<Type>::Count];
  for (int Index = 0; Index != TexelOf<Type>::Count; ++Index)
    Parts[Index] = __is_same(Element, float)
                       ? Element(bitCast<float>(Value.Word[Index]))
                       : Element(Value.Word[Index]);
  return bitCast<Type>(Parts);
}

template <class Type, Geometry Kind>
__HIPSHOT_DEVICE Type sampleAs(hipTextureObject_t Handle, float x, float y,
                               float z, int Index) {
  return fromWords<Type>(
      target::fetchTexel<Kind, typename TexelOf<Type>::Element,
                         TexelOf<Type>::Count>(Handle, x, y, z, Index));
}

template <class Type, Geometry Kind>
__HIPSHOT_DEVICE Type sampleAs(hipTextureObject_t Handle, float x, float y,
                               float z, int Index, float Level) {
  return fromWords<Type>(
      target::fetchAtLevel<Kind, typename TexelOf<Type>::Element,
                           TexelOf<Type>::Count>(Handle, x, y, z, Index,
                                                 Level));
}

template <class Type, Geometry Kind, class Slope>
__HIPSHOT_DEVICE Type sampleAs(hipTextureObject_t Handle, float x, float y,
                               float z, int Index, const Slope &Across,
                               const Slope &Down) {
  return sampleAs<Type, Kind>(
      Handle, x, y, z, Index,
      target::levelOfSteps<Kind>(Handle, x, y, z, Across, Down));
}

template <class Type>
using IfSurfaceUnit =
    If<sizeof(Type) <= 16 && (sizeof(Type) & (sizeof(Type) - 1)) == 0, void>;

} // namespace __hipshot

#define __HIPSHOT_BARE(...) __VA_ARGS__

// A fetch returns its result, or stores it through a first argument.
#define __HIPSHOT_FETCH(Name, Parameters, ...)                                 \
  template <class Type>                                                        \
  __HIPSHOT_DEVICE Type Name(hipTextureObject_t Handle,                        \
                             __HIPSHOT_BARE Parameters) {                      \
    return __VA_ARGS__;                                                        \
  }                                                                            \
  template <class Type>                                                        \
  __HIPSHOT_DEVICE void Name(Type *Value, hipTextureObject_t Handle,           \
                             __HIPSHOT_BARE Parameters) {                      \
    *Value = __VA_ARGS__;                                                      \
  }                                                                            \
  template <class Type, int Rank, hipTextureReadMode Mode, class... Operands>  \
  __device__ Type Name(const texture<Type, Rank, Mode> &, Operands...)         \
      HIPSHOT_LACKS("texture references; use a texture object");

#define __HIPSHOT_SAMPLE(Kind, ...)                                            \
  __hipshot::sampleAs<Type, __hipshot::Geometry::Kind>(Handle, __VA_ARGS__)

#define __HIPSHOT_FETCHES(Name, Kind, Slope, Parameters, ...)                  \
  __HIPSHOT_FETCH(Name, Parameters, __HIPSHOT_SAMPLE(Kind, __VA_ARGS__))       \
  __HIPSHOT_FETCH(Name##Lod, (__HIPSHOT_BARE_TOO Parameters, float Level),     \
                  __HIPSHOT_SAMPLE(Kind, __VA_ARGS__, Level))                  \
  __HIPSHOT_FETCH(                                                             \
      Name##Grad,                                                              \
      (__HIPSHOT_BARE_TOO Parameters, const Slope &Across, const Slope &Down), \
      __HIPSHOT_SAMPLE(Kind, __VA_ARGS__, Across, Down))
#define __HIPSHOT_BARE_TOO(...) __VA_ARGS__

__HIPSHOT_FETCH(tex1Dfetch, (int x), __HIPSHOT_SAMPLE(Indexed, 0, 0, 0, x))
__HIPSHOT_FETCHES(tex1D, OneLine, float, (float x), x, 0, 0, 0)
__HIPSHOT_FETCHES(tex2D, OnePlane, float2, (float x, float y), x, y, 0, 0)
__HIPSHOT_FETCHES(tex3D, OneVolume, float4, (float x, float y, float z), x, y,
                  z, 0)
__HIPSHOT_FETCHES(texCubemap, OneCube, float4, (float x, float y, float z), x,
                  y, z, 0)
__HIPSHOT_FETCHES(tex1DLayered, Lines, float, (float x, int Index), x, 0, 0,
                  Index)
__HIPSHOT_FETCHES(tex2DLayered, Planes, float2, (float x, float y, int Index),
                  x, y, 0, Index)
__HIPSHOT_FETCHES(texCubemapLayered, Cubes, float4,
                  (float x, float y, float z, int Index), x, y, z, Index)
__HIPSHOT_FETCH(tex2Dgather, (float x, float y, int Index = 0),
                __hipshot::fromWords<Type>(
                    __hipshot::target::gatherChannel<
                        typename __hipshot::TexelOf<Type>::Element>(Handle, x,
                                                                    y, Index)))

// On a surface, x is in bytes.
#define __HIPSHOT_SURFACE(Name, Kind, Parameters, ...)                         \
  template <class Type>                                                        \
  __HIPSHOT_DEVICE __hipshot::IfSurfaceUnit<Type> Name##read(                  \
      Type *Value, hipSurfaceObject_t Handle, __HIPSHOT_BARE Parameters,       \
      int Mode = hipBoundaryModeZero) {                                        \
    __hipshot::target::readSurface<__hipshot::Geometry::Kind>(                 \
        Value, Handle, __VA_ARGS__, Mode);                                     \
  }                                                                            \
  template <class Type>                                                        \
  __HIPSHOT_DEVICE Type Name##read(hipSurfaceObject_t Handle,                  \
                                   __HIPSHOT_BARE Parameters,                  \
                                   int Mode = hipBoundaryModeZero) {           \
    Type Value;                                                                \
    __hipshot::target::readSurface<__hipshot::Geometry::Kind>(                 \
        &Value, Handle, __VA_ARGS__, Mode);                                    \
    return Value;                                                              \
  }                                                                            \
  template <class Type>                                                        \
  __HIPSHOT_DEVICE __hipshot::IfSurfaceUnit<Type> Name##write(                 \
      Type Value, hipSurfaceObject_t Handle, __HIPSHOT_BARE Parameters,        \
      int Mode = hipBoundaryModeZero) {                                        \
    __hipshot::target::writeSurface<__hipshot::Geometry::Kind>(                \
        Value, Handle, __VA_ARGS__, Mode);                                     \
  }

__HIPSHOT_SURFACE(surf1D, OneLine, (int x), x, 0, 0)
__HIPSHOT_SURFACE(surf2D, OnePlane, (int x, int y), x, y, 0)
__HIPSHOT_SURFACE(surf3D, OneVolume, (int x, int y, int z), x, y, z)
__HIPSHOT_SURFACE(surf1DLayered, Lines, (int x, int Index), x, 0, Index)
__HIPSHOT_SURFACE(surf2DLayered, Planes, (int x, int y, int Index), x, y, Index)
__HIPSHOT_SURFACE(surfCubemap, Planes, (int x, int y, int Index), x, y, Index)
// As in CUDA, the last index is six times the layer plus the face.
__HIPSHOT_SURFACE(surfCubemapLayered, Planes, (int x, int y, int Index), x, y,
                  Index)

#undef __HIPSHOT_SURFACE
#undef __HIPSHOT_BARE_TOO
#undef __HIPSHOT_FETCHES
#undef __HIPSHOT_SAMPLE
#undef __HIPSHOT_FETCH
#undef __HIPSHOT_BARE
