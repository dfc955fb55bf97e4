// Memory, copies and fills of the test double.
#include "Fake.h"

#include <algorithm>
#include <cstdlib>

using namespace fake;

static constexpr size_t Capacity = size_t{1} << 32;

static hipError_t allocate(const char *Kind, void **Ptr, size_t Bytes) {
  if (Bytes > Capacity || posix_memalign(Ptr, 256, Bytes) != 0)
    return fail(hipErrorOutOfMemory);
  return record("allocate %s %zu", Kind, Bytes);
}

static hipError_t release(const char *Kind, void *Ptr) {
  std::free(Ptr);
  return record("free %s", Kind);
}

template <class T>
static hipError_t fill(void *To, T Value, size_t Count, hipStream_t Stream) {
  std::fill_n(static_cast<T *>(To), Count, Value);
  return record("fill %zu of size %zu on stream %d", Count, sizeof Value,
                numberOf(Stream));
}

static char *rowOf(const hipPitchedPtr &Volume, size_t Y, size_t Z) {
  return static_cast<char *>(Volume.ptr) +
         (Y + Z * Volume.ysize) * Volume.pitch;
}

hipError_t hipMalloc(void **Ptr, size_t Bytes) {
  return allocate("device", Ptr, Bytes);
}
hipError_t hipExtMallocWithFlags(void **Ptr, size_t Bytes, unsigned Flags) {
  record("with flags %u", Flags);
  return hipMalloc(Ptr, Bytes);
}
hipError_t hipMallocManaged(void **Ptr, size_t Bytes, unsigned) {
  return allocate("managed", Ptr, Bytes);
}
hipError_t hipHostMalloc(void **Ptr, size_t Bytes, unsigned) {
  return allocate("pinned", Ptr, Bytes);
}
hipError_t hipFree(void *Ptr) { return release("device", Ptr); }
hipError_t hipHostFree(void *Ptr) { return release("pinned", Ptr); }
hipError_t hipHostRegister(void *, size_t Bytes, unsigned) {
  return record("register %zu", Bytes);
}
hipError_t hipHostUnregister(void *) { return record("unregister"); }

hipError_t hipHostGetDevicePointer(void **Mapped, void *Host, unsigned) {
  *Mapped = Host;
  return hipSuccess;
}

hipError_t hipMemGetInfo(size_t *Free, size_t *Total) {
  *Free = *Total = Capacity;
  return hipSuccess;
}

hipError_t hipMemPrefetchAsync(const void *, size_t Bytes, int Device,
                               hipStream_t) {
  return record("prefetch %zu to %d", Bytes, Device);
}

hipError_t hipMemcpyAsync(void *To, const void *From, size_t Bytes,
                          hipMemcpyKind, hipStream_t Stream) {
  memmove(To, From, Bytes);
  return record("copy %zu on stream %d", Bytes, numberOf(Stream));
}

hipError_t hipMemcpy3DAsync(const hipMemcpy3DParms *Box, hipStream_t Stream) {
  auto [Width, Height, Depth] = Box->extent;
  if (Width > Box->dstPtr.pitch || Width > Box->srcPtr.pitch)
    return fail(hipErrorInvalidValue);
  for (size_t Z = 0; Z < Depth; ++Z)
    for (size_t Y = 0; Y < Height; ++Y)
      memmove(rowOf(Box->dstPtr, Y, Z), rowOf(Box->srcPtr, Y, Z), Width);
  return record("copy %zux%zux%zu on stream %d", Width, Height, Depth,
                numberOf(Stream));
}

hipError_t hipMemsetD8Async(void *To, uint8_t Value, size_t Count,
                            hipStream_t Stream) {
  return fill(To, Value, Count, Stream);
}
hipError_t hipMemsetD16Async(void *To, uint16_t Value, size_t Count,
                             hipStream_t Stream) {
  return fill(To, Value, Count, Stream);
}
hipError_t hipMemsetD32Async(void *To, int Value, size_t Count,
                             hipStream_t Stream) {
  return fill(To, Value, Count, Stream);
}

hipError_t hipMemset2DAsync(void *To, size_t Pitch, int Value, size_t Width,
                            size_t Height, hipStream_t Stream) {
  for (size_t Y = 0; Y < Height; ++Y)
    memset(static_cast<char *>(To) + Y * Pitch, Value, Width);
  return record("fill %zux%zu on stream %d", Width, Height, numberOf(Stream));
}
