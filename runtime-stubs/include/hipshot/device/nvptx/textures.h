// The texture primitives of textures.h, on NVIDIA's samplers. Clang cannot
// declare LLVM's intrinsics for them, which return a struct with no name.
#pragma once

#include <hipshot/texture_record.h>

namespace __hipshot {
namespace target {

#define __HIPSHOT_TEXEL_OUT                                                    \
  "=r"(Result.Word[0]), "=r"(Result.Word[1]), "=r"(Result.Word[2]),            \
      "=r"(Result.Word[3])

// The operands are the handle (%4), x, y and z (%5 to %7), and the index (%8).
#define __HIPSHOT_SAMPLE(Text)                                                 \
  asm(Text                                                                     \
      : __HIPSHOT_TEXEL_OUT                                                    \
      : "l"(Handle), "f"(x), "f"(y), "f"(z), "r"(Index))
#define __HIPSHOT_SAMPLE_IF(Condition, Name, Given, Place)                     \
  if (Condition) {                                                             \
    if (__is_same(Element, float))                                             \
      __HIPSHOT_SAMPLE(Name ".v4.f32." Given " {%0,%1,%2,%3}, [%4, {" Place    \
                            "}];");                                            \
    else if (__is_signed(Element))                                             \
      __HIPSHOT_SAMPLE(Name ".v4.s32." Given " {%0,%1,%2,%3}, [%4, {" Place    \
                            "}];");                                            \
    else                                                                       \
      __HIPSHOT_SAMPLE(Name ".v4.u32." Given " {%0,%1,%2,%3}, [%4, {" Place    \
                            "}];");                                            \
  }

template <Geometry Kind, class Element, unsigned Count>
__HIPSHOT_DEVICE TexelWords fetchTexel(hipTextureObject_t Handle, float x,
                                       float y, float z, int Index) {
  // The hardware gives 0 for a coordinate in linear memory.
  if (Kind == Geometry::OneLine &&
      reinterpret_cast<unsigned long long>(Handle) & LinearHandleBit)
    return fetchTexel<Geometry::Indexed, Element, Count>(Handle, 0, 0, 0,
                                                         __nvvm_f2i_rm(x));
  Handle = reinterpret_cast<hipTextureObject_t>(
      reinterpret_cast<unsigned long long>(Handle) & ~LinearHandleBit);
  TexelWords Result;
  // The instruction takes a layer's number as unsigned.
  if (Kind != Geometry::Indexed && Index < 0)
    Index = 0;
  __HIPSHOT_SAMPLE_IF(Kind == Geometry::Indexed, "tex.1d", "s32", "%8")
  __HIPSHOT_SAMPLE_IF(Kind == Geometry::OneLine, "tex.1d", "f32", "%5")
  __HIPSHOT_SAMPLE_IF(Kind == Geometry::OnePlane, "tex.2d", "f32", "%5,%6")
  __HIPSHOT_SAMPLE_IF(Kind == Geometry::OneVolume, "tex.3d", "f32",
                      "%5,%6,%7,%7")
  __HIPSHOT_SAMPLE_IF(Kind == Geometry::OneCube, "tex.cube", "f32",
                      "%5,%6,%7,%7")
  __HIPSHOT_SAMPLE_IF(Kind == Geometry::Lines, "tex.a1d", "f32", "%8,%5")
  __HIPSHOT_SAMPLE_IF(Kind == Geometry::Planes, "tex.a2d", "f32", "%8,%5,%6,%6")
  __HIPSHOT_SAMPLE_IF(Kind == Geometry::Cubes, "tex.acube", "f32",
                      "%8,%5,%6,%7")
  return Result;
}

// A mipmap has one level here.
template <Geometry Kind, class Element, unsigned Count>
__HIPSHOT_DEVICE TexelWords fetchAtLevel(hipTextureObject_t Handle, float x,
                                         float y, float z, int Index, float) {
  return fetchTexel<Kind, Element, Count>(Handle, x, y, z, Index);
}

template <Geometry, class... Operands>
__HIPSHOT_DEVICE float levelOfSteps(Operands...) {
  return 0;
}

template <class Element>
__HIPSHOT_DEVICE TexelWords gatherChannel(hipTextureObject_t Handle, float x,
                                          float y, int Index) {
  TexelWords Result;
  float z = 0;
  __HIPSHOT_SAMPLE_IF((Index & 3) == 0, "tld4.r.2d", "f32", "%5,%6")
  __HIPSHOT_SAMPLE_IF((Index & 3) == 1, "tld4.g.2d", "f32", "%5,%6")
  __HIPSHOT_SAMPLE_IF((Index & 3) == 2, "tld4.b.2d", "f32", "%5,%6")
  __HIPSHOT_SAMPLE_IF((Index & 3) == 3, "tld4.a.2d", "f32", "%5,%6")
  return Result;
}

// Each geometry, size and boundary mode has an instruction of its own. The
// operands are the data (%0 to %3), the handle (%4), and x, y and z.
#define __HIPSHOT_EACH_MODE(Access, Name, Place, Data)                         \
  if (Mode == hipBoundaryModeTrap)                                             \
    Access(Name ".trap", Place, Data);                                         \
  else if (Mode == hipBoundaryModeClamp)                                       \
    Access(Name ".clamp", Place, Data);                                        \
  else                                                                         \
    Access(Name ".zero", Place, Data);
#define __HIPSHOT_EACH_SIZE(Access, Wanted, Name, Place)                       \
  if (Kind == Geometry::Wanted) {                                              \
    if (sizeof(Type) == 1) {                                                   \
      __HIPSHOT_EACH_MODE(Access, Name ".b8", Place, "%0")                     \
    } else if (sizeof(Type) == 2) {                                            \
      __HIPSHOT_EACH_MODE(Access, Name ".b16", Place, "%0")                    \
    } else if (sizeof(Type) == 4) {                                            \
      __HIPSHOT_EACH_MODE(Access, Name ".b32", Place, "%0")                    \
    } else if (sizeof(Type) == 8) {                                            \
      __HIPSHOT_EACH_MODE(Access, Name ".v2.b32", Place, "%0,%1")              \
    } else {                                                                   \
      __HIPSHOT_EACH_MODE(Access, Name ".v4.b32", Place, "%0,%1,%2,%3")        \
    }                                                                          \
  }
#define __HIPSHOT_EACH_GEOMETRY(Access)                                        \
  __HIPSHOT_EACH_SIZE(Access, OneLine, "1d", "%5")                             \
  __HIPSHOT_EACH_SIZE(Access, OnePlane, "2d", "%5,%6")                         \
  __HIPSHOT_EACH_SIZE(Access, OneVolume, "3d", "%5,%6,%7,%7")                  \
  __HIPSHOT_EACH_SIZE(Access, Lines, "a1d", "%7,%5")                           \
  __HIPSHOT_EACH_SIZE(Access, Planes, "a2d", "%7,%5,%6,%6")

#define __HIPSHOT_READ(Name, Place, Data)                                      \
  asm volatile("suld.b." Name " {" Data "}, [%4, {" Place "}];"                \
               : __HIPSHOT_TEXEL_OUT                                           \
               : "l"(Handle), "r"(x), "r"(y), "r"(z))
#define __HIPSHOT_WRITE(Name, Place, Data)                                     \
  asm volatile("sust.b." Name " [%4, {" Place "}], {" Data "};"                \
               :                                                               \
               : "r"(Given.Word[0]), "r"(Given.Word[1]), "r"(Given.Word[2]),   \
                 "r"(Given.Word[3]), "l"(Handle), "r"(x), "r"(y), "r"(z))

template <Geometry Kind, class Type>
__HIPSHOT_DEVICE void readSurface(Type *Value, hipSurfaceObject_t Handle, int x,
                                  int y, int z, int Mode) {
  TexelWords Result;
  __HIPSHOT_EACH_GEOMETRY(__HIPSHOT_READ)
  __builtin_memcpy(static_cast<void *>(Value), &Result, sizeof(Type));
}

template <Geometry Kind, class Type>
__HIPSHOT_DEVICE void writeSurface(const Type &Value, hipSurfaceObject_t Handle,
                                   int x, int y, int z, int Mode) {
  TexelWords Given = {};
  __builtin_memcpy(&Given, &Value, sizeof(Type));
  __HIPSHOT_EACH_GEOMETRY(__HIPSHOT_WRITE)
}

#undef __HIPSHOT_WRITE
#undef __HIPSHOT_READ
#undef __HIPSHOT_EACH_GEOMETRY
#undef __HIPSHOT_EACH_SIZE
#undef __HIPSHOT_EACH_MODE
#undef __HIPSHOT_SAMPLE_IF
#undef __HIPSHOT_SAMPLE
#undef __HIPSHOT_TEXEL_OUT

} // namespace target
} // namespace __hipshot
