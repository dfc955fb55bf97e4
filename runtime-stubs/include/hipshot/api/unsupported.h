// Names from the parts of HIP that Hipshot lacks. Using one is a compile error
// that names the feature.
#pragma once

#if defined(__HIP__) && defined(__cplusplus)
#define HIPSHOT_LACKS(feature)                                                 \
  __attribute__((unavailable("Hipshot does not support " feature)))
#define HIPSHOT_LACKS_TEXTURES HIPSHOT_LACKS("textures, surfaces and arrays")

extern "C++" {
typedef struct hipArray *hipArray_t HIPSHOT_LACKS_TEXTURES;
typedef struct __hip_texture *hipTextureObject_t HIPSHOT_LACKS_TEXTURES;
typedef struct __hip_surface *hipSurfaceObject_t HIPSHOT_LACKS_TEXTURES;
struct HIPSHOT_LACKS_TEXTURES hipChannelFormatDesc {};
struct HIPSHOT_LACKS_TEXTURES hipResourceDesc {};
struct HIPSHOT_LACKS_TEXTURES hipTextureDesc {};
struct HIPSHOT_LACKS_TEXTURES textureReference {};
template <class, int = 1, int = 0> struct HIPSHOT_LACKS_TEXTURES texture {};
template <class = void> int hipCreateChannelDesc(...) HIPSHOT_LACKS_TEXTURES;
int hipCreateTextureObject(...) HIPSHOT_LACKS_TEXTURES;
int hipMallocArray(...) HIPSHOT_LACKS_TEXTURES;
int hipMalloc3DArray(...) HIPSHOT_LACKS_TEXTURES;
template <class = void>
__attribute__((device)) int tex1Dfetch(...) HIPSHOT_LACKS_TEXTURES;
template <class = void>
__attribute__((device)) int tex1D(...) HIPSHOT_LACKS_TEXTURES;
template <class = void>
__attribute__((device)) int tex2D(...) HIPSHOT_LACKS_TEXTURES;
template <class = void>
__attribute__((device)) int tex3D(...) HIPSHOT_LACKS_TEXTURES;

int hipLaunchCooperativeKernel(...) HIPSHOT_LACKS("cooperative launches");
int hipIpcGetMemHandle(...) HIPSHOT_LACKS("sharing memory between processes");
int hipMemAddressReserve(...) HIPSHOT_LACKS("virtual memory management");
int hipMemCreate(...) HIPSHOT_LACKS("virtual memory management");
int hipImportExternalMemory(...) HIPSHOT_LACKS("graphics interoperation");
int hipGraphicsMapResources(...) HIPSHOT_LACKS("graphics interoperation");
int hipIpcOpenMemHandle(...) HIPSHOT_LACKS("sharing memory between processes");
}
#endif
