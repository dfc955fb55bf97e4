// Times regions of a stream's work on the device (docs/profiling.md). Each
// region has its own handle, so regions may nest and overlap, in one stream or
// in several. They also appear in the trace that HIPSHOT_TRACE asks for.
#pragma once

#include <hipshot/api/types.h>

typedef struct ihipshotRegion *hipshotRegion_t;

/// The region begins when the stream's earlier work ends. The name is copied.
HIPSHOT_STREAM_API(hipshotRegionStart, hipshotRegion_t *region,
                   const char *name,
                   hipStream_t stream HIPSHOT_DEFAULT(nullptr));
/// The region ends with the work now in its stream. This does not wait.
HIPSHOT_API(hipshotRegionStop, hipshotRegion_t region);
/// Waits for a stopped region to end.
HIPSHOT_API(hipshotRegionElapsedTime, float *milliseconds,
            hipshotRegion_t region);
HIPSHOT_API(hipshotRegionDestroy, hipshotRegion_t region);

#ifdef __cplusplus
extern "C++" {
namespace hipshot {
namespace profiler {

/// Owns a region's handle.
class Region {
public:
  explicit Region(hipshotRegion_t region = nullptr) : handle(region) {}
  Region(Region &&other) noexcept : handle(other.handle) {
    other.handle = nullptr;
  }
  Region &operator=(Region other) noexcept {
    const hipshotRegion_t old = handle;
    handle = other.handle;
    other.handle = old;
    return *this;
  }
  ~Region() {
    if (handle)
      hipshotRegionDestroy(handle);
  }

  hipshotRegion_t get() const { return handle; }

  /// Waits for the region to end. After an error, which hipGetLastError
  /// gives, this is NaN.
  float milliseconds() const {
    float result = __builtin_nanf("");
    hipshotRegionElapsedTime(&result, handle);
    return result;
  }

private:
  hipshotRegion_t handle;
};

// Static, since the meaning of a null stream may differ between files.
static inline Region start(const char *name, hipStream_t stream = nullptr) {
  hipshotRegion_t region = nullptr;
  hipshotRegionStart(&region, name, stream);
  return Region(region);
}

inline hipError_t stop(const Region &region) {
  return hipshotRegionStop(region.get());
}

} // namespace profiler
} // namespace hipshot
}
#endif
