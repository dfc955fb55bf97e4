// Blocks that one stream allocates and another frees are reused once that
// stream is done with them, even while a third, busy stream holds a freed block
// of the same size. The pool must not grow with the number of turns.
#include "check.h"

#include <algorithm>
#include <unistd.h>

std::atomic<bool> released{false};

void holdStream(void *) {
  while (!released)
    usleep(1000);
}

int main() {
  constexpr size_t Size = 1 << 20;
  hipStream_t streams[3];
  for (hipStream_t &stream : streams)
    HIP_OK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  std::sort(streams, streams + 3, std::less<>());
  auto [busy, producer, consumer] = streams;

  void *block;
  HIP_OK(hipLaunchHostFunc(busy, holdStream, nullptr));
  HIP_OK(hipMallocAsync(&block, Size, busy));
  HIP_OK(hipFreeAsync(block, busy));
  for (int turn = 0; turn < 500; ++turn) {
    HIP_OK(hipMallocAsync(&block, Size, producer));
    HIP_OK(hipStreamSynchronize(producer));
    HIP_OK(hipFreeAsync(block, consumer));
    HIP_OK(hipStreamSynchronize(consumer));
  }
  hipMemPool_t pool;
  uint64_t reserved = 0;
  HIP_OK(hipDeviceGetDefaultMemPool(&pool, 0));
  HIP_OK(hipMemPoolGetAttribute(pool, hipMemPoolAttrReservedMemCurrent,
                                &reserved));
  released = true;
  if (reserved > 64 * Size) {
    std::printf("FAIL the pool holds %zu MiB\n", size_t(reserved / Size));
    ++failures;
  }
  return finish();
}
