// Times a kernel with cold caches (docs/profiling.md). Each launch gets the
// next block: a set of device buffers, one for each input and output. Together
// the blocks exceed the cache. The host keeps one copy of each input and
// nothing for each block.
#pragma once

#include <hip/hip_runtime_api.h>

#include <algorithm>
#include <type_traits>
#include <vector>

namespace hipshot {
namespace bench {

struct Options {
  /// With 0, enough to fill the device's cache three times.
  size_t blocks = 0;
  size_t samples = 15;
  size_t launchesPerSample = 32;
  /// Where the launches go.
  hipStream_t stream = nullptr;
};

/// The times are for one launch, over the samples.
struct Timing {
  hipError_t error = hipSuccess;
  double medianMicroseconds = 0, minMicroseconds = 0, maxMicroseconds = 0;
  size_t blocks = 0;
};

/// Names one input or output in every block.
template <class _Type> struct Buffer {
  size_t index;
};

class Rotation {
public:
  /// The buffers for one launch.
  class Block {
  public:
    template <class _Type> _Type *operator[](Buffer<_Type> buffer) const {
      const Storage &storage = owner.buffers[buffer.index];
      return reinterpret_cast<_Type *>(storage.device + index * storage.stride);
    }

  private:
    friend Rotation;
    Block(const Rotation &rotation, size_t block)
        : owner(rotation), index(block) {}

    const Rotation &owner;
    size_t index;
  };

  explicit Rotation(Options settings = Options()) : options(settings) {}
  Rotation(const Rotation &) = delete;
  Rotation &operator=(const Rotation &) = delete;
  ~Rotation() { release(); }

  /// Every block holds these values when a measurement begins.
  template <class _Type>
  Buffer<_Type> input(const _Type *values, size_t count) {
    const Buffer<_Type> buffer = output<_Type>(count);
    const char *bytes = reinterpret_cast<const char *>(values);
    buffers.back().host.assign(bytes, bytes + count * sizeof(_Type));
    return buffer;
  }
  template <class _Type> Buffer<_Type> input(const std::vector<_Type> &values) {
    return input(values.data(), values.size());
  }

  /// Every block holds zeros when a measurement begins.
  template <class _Type> Buffer<_Type> output(size_t count) {
    static_assert(std::is_trivially_copyable<_Type>::value,
                  "a buffer's elements are copied as bytes");
    const size_t alignment = 256, limit = size_t(-1) / 2 / sizeof(_Type);
    const size_t bytes = std::min(count, limit) * sizeof(_Type);
    const size_t units = (std::max<size_t>(bytes, 1) - 1) / alignment + 1;
    buffers.push_back({{}, bytes, units * alignment, nullptr});
    return {buffers.size() - 1};
  }

  /// Calls launch(block) many times. It must put its work into options.stream.
  template <class _Launch> Timing measure(_Launch launch) {
    Timing timing;
    error = hipSuccess;
    std::vector<double> times;
    hipEvent_t start = nullptr, stop = nullptr;
    if (prepare() && ok(hipEventCreate(&start)) && ok(hipEventCreate(&stop))) {
      // The first sample only warms up.
      for (size_t sample = 0; sample <= options.samples; ++sample) {
        ok(hipEventRecord(start, options.stream));
        for (size_t n = 0; n < options.launchesPerSample; ++n)
          launch(Block(*this, launches++ % blocks));
        float elapsed = 0;
        if (!ok(hipGetLastError()) ||
            !ok(hipEventRecord(stop, options.stream)) ||
            !ok(hipEventSynchronize(stop)) ||
            !ok(hipEventElapsedTime(&elapsed, start, stop)))
          break;
        if (sample != 0)
          times.push_back(1e3 * double(elapsed) /
                          double(options.launchesPerSample));
      }
    }
    for (hipEvent_t event : {start, stop})
      if (event)
        ok(hipEventDestroy(event));

    timing.error = error;
    if (error != hipSuccess)
      return timing;
    std::sort(times.begin(), times.end());
    timing.medianMicroseconds = times[times.size() / 2];
    timing.minMicroseconds = times.front();
    timing.maxMicroseconds = times.back();
    timing.blocks = blocks;
    return timing;
  }

  /// The buffer in the block of the last launch, or nothing after an error.
  template <class _Type> std::vector<_Type> read(Buffer<_Type> buffer) {
    const Storage &storage = buffers[buffer.index];
    if (launches == 0 || !storage.device)
      return {};
    std::vector<_Type> values(storage.bytes / sizeof(_Type));
    const Block last(*this, (launches - 1) % blocks);
    if (!ok(hipMemcpy(values.data(), last[buffer], storage.bytes,
                      hipMemcpyDeviceToHost)))
      values.clear();
    return values;
  }

private:
  /// One buffer of every block. Each has its own allocation, so that a kernel
  /// gets the table variant that it would get outside the benchmark.
  struct Storage {
    std::vector<char> host;
    size_t bytes, stride;
    char *device;
  };

  /// Keeps the first error, and returns whether there has been none.
  bool ok(hipError_t result) {
    if (error == hipSuccess)
      error = result;
    return error == hipSuccess;
  }

  size_t blocksToExceedCache() {
    int device = 0;
    hipDeviceProp_t properties;
    if (!ok(hipGetDevice(&device)) ||
        !ok(hipGetDeviceProperties(&properties, device)))
      return 0;
    // AMD's GPUs do not report their last cache, which holds up to 256 MiB.
    const size_t mebibytes =
        strncmp(properties.gcnArchName, "gfx", 3) ? 4 : 256;
    const size_t cache =
        std::max(size_t(properties.l2CacheSize), mebibytes << 20);
    size_t blockBytes = 0;
    for (const Storage &storage : buffers)
      blockBytes += std::min(storage.stride, 3 * cache);
    return blockBytes ? 3 * cache / blockBytes + 1 : 1;
  }

  bool prepare() {
    release();
    if (options.samples == 0 || options.launchesPerSample == 0)
      return ok(hipErrorInvalidValue);
    blocks = options.blocks ? options.blocks : blocksToExceedCache();
    for (Storage &storage : buffers) {
      if (blocks > size_t(-1) / storage.stride)
        return ok(hipErrorOutOfMemory);
      const size_t total = blocks * storage.stride;
      if (!ok(hipMalloc(&storage.device, total)))
        return false;
      ok(hipMemset(storage.device, 0, storage.stride));
      ok(hipMemcpy(storage.device, storage.host.data(), storage.host.size(),
                   hipMemcpyHostToDevice));
      // The device makes the other blocks, doubling them each time.
      for (size_t done = storage.stride; done < total; done *= 2)
        ok(hipMemcpy(storage.device + done, storage.device,
                     std::min(done, total - done), hipMemcpyDeviceToDevice));
    }
    return ok(hipStreamSynchronize(nullptr));
  }

  void release() {
    for (Storage &storage : buffers) {
      ok(hipFree(storage.device));
      storage.device = nullptr;
    }
    launches = 0;
  }

  Options options;
  std::vector<Storage> buffers;
  size_t blocks = 0, launches = 0;
  hipError_t error = hipSuccess;
};

} // namespace bench
} // namespace hipshot
