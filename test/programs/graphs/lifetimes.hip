// A graph whose memory was freed is refused, and giving up a graph's own memory
// neither waits for other work nor takes it from work that is still queued.
// LEVELS: 3
#include "graphs.h"

#include <functional>
#include <unistd.h>

constexpr hipError_t Invalid = hipErrorInvalidValue;
constexpr size_t Size = 1000;
hipStream_t stream;

struct Span {
  unsigned *begin, *end;
};

__global__ void clearLast(Span span) { span.end[-1] = 0; }
__global__ void ignore(unsigned *) {}

struct Kind {
  std::function<hipError_t(unsigned **)> allocate;
  std::function<hipError_t(void *)> free;
};

static void refusesFreedBuffers() {
  DeviceArray<unsigned> other(1), ran(1);
  const Kind kinds[] = {
      {[](unsigned **p) { return hipMalloc(p, Size); }, hipFree},
      {[](unsigned **p) { return hipHostMalloc(p, Size); }, hipHostFree},
      {[](unsigned **p) { return hipMallocManaged(p, Size); }, hipFree},
      {[](unsigned **p) { return hipMallocAsync(p, Size, stream); },
       [](void *p) { return hipFreeAsync(p, stream); }}};
  auto copy = [](void *to, void *from) {
    HIP_OK(hipMemcpyAsync(to, from, 4, hipMemcpyDefault, stream));
  };
  const std::function<void(unsigned *)> uses[] = {
      [](unsigned *p) { append<<<1, 1, 0, stream>>>(p + 1, 1); },
      [](unsigned *p) { clearLast<<<1, 1, 0, stream>>>({p, p + Size / 4}); },
      [](unsigned *p) { HIP_OK(hipMemsetAsync(p, 0, Size, stream)); },
      [&](unsigned *p) { copy(p, other.get()); },
      [&](unsigned *p) { copy(other.get(), p); }};

  for (const Kind &kind : kinds)
    for (const auto &use : uses) {
      unsigned *buffer;
      HIP_OK(kind.allocate(&buffer));
      HIP_OK(hipMemsetAsync(buffer, 0, Size, stream));
      hipGraph_t graph = capture(stream, [&] {
        append<<<1, 1, 0, stream>>>(ran.get(), 1);
        use(buffer);
      });
      hipGraph_t outer = createGraph();
      hipGraphNode_t child;
      HIP_OK(hipGraphAddChildGraphNode(&child, outer, nullptr, 0, graph));
      hipGraphExec_t execs[] = {instantiate(graph), instantiate(outer)};
      EXPECT(digitsOf(execs[0], ran) == 1);
      HIP_OK(kind.free(buffer));
      for (hipGraphExec_t exec : execs) {
        EXPECT_ERROR(Invalid, hipGraphLaunch(exec, stream));
        HIP_OK(hipGraphExecDestroy(exec));
      }
      EXPECT(ran.read()[0] == 1);
      HIP_OK(hipGraphDestroy(graph));
      HIP_OK(hipGraphDestroy(outer));
    }
}

static void worksAgainOnceRepaired() {
  DeviceArray<unsigned> value(1);
  unsigned *buffer, *again;
  HIP_OK(hipMallocAsync(&buffer, Size, stream));
  hipGraph_t graph =
      capture(stream, [&] { ignore<<<1, 1, 0, stream>>>(buffer); });
  hipGraphNode_t node = addAppend(graph, {}, buffer, 1);
  // Freed before the graph is instantiated.
  HIP_OK(hipFreeAsync(buffer, stream));
  hipGraphExec_t exec = instantiate(graph);
  EXPECT_ERROR(Invalid, hipGraphLaunch(exec, stream));

  HIP_OK(hipMallocAsync(&again, Size, stream));
  EXPECT(again == buffer);
  HIP_OK(hipMemsetAsync(again, 0, Size, stream));
  HIP_OK(hipGraphLaunch(exec, stream));
  HIP_OK(hipFree(again));
  HIP_OK(hipGraphNodeSetEnabled(exec, node, 0));
  HIP_OK(hipGraphLaunch(exec, stream));
  HIP_OK(hipGraphNodeSetEnabled(exec, node, 1));
  EXPECT_ERROR(Invalid, hipGraphLaunch(exec, stream));

  HIP_OK(hipGraphExecKernelNodeSetParams(exec, node,
                                         AppendParams(value.get(), 2)));
  EXPECT(digitsOf(exec, value) == 2);
  hipGraphExecUpdateResult result;
  HIP_OK(hipGraphExecUpdate(exec, graph, &node, &result));
  EXPECT_ERROR(Invalid, hipGraphLaunch(exec, stream));
  HIP_OK(hipGraphExecDestroy(exec));
  HIP_OK(hipGraphDestroy(graph));
}

std::atomic<bool> released;

static void holdStream(void *) {
  while (!released)
    usleep(1000);
}

static void destroysWithoutWaiting() {
  DeviceArray<unsigned> value(Values{4});
  unsigned *scratch, *kept;
  hipGraph_t graph = capture(stream, [&] {
    HIP_OK(hipMallocAsync(&kept, Size, stream));
    HIP_OK(hipMallocAsync(&scratch, Size, stream));
    HIP_OK(hipMemcpyAsync(scratch, value.get(), 4, hipMemcpyDefault, stream));
    append<<<1, 1, 0, stream>>>(scratch, 2);
    HIP_OK(hipMemcpyAsync(kept, scratch, 4, hipMemcpyDefault, stream));
    HIP_OK(hipFreeAsync(scratch, stream));
  });
  hipGraph_t neverRun = capture(stream, [] {
    void *unused;
    HIP_OK(hipMallocAsync(&unused, Size, stream));
  });
  hipGraphExec_t exec = instantiate(graph);

  // All of the launch is still queued while its memory is given up.
  HIP_OK(hipLaunchHostFunc(stream, holdStream, nullptr));
  HIP_OK(hipGraphLaunch(exec, stream));
  HIP_OK(hipGraphDestroy(neverRun));
  HIP_OK(hipGraphDestroy(graph));
  HIP_OK(hipGraphExecDestroy(exec));
  HIP_OK(hipMemcpyAsync(value.get(), kept, 4, hipMemcpyDefault, stream));
  HIP_OK(hipFreeAsync(kept, stream));
  EXPECT_ERROR(Invalid, hipFree(scratch));
  released = true;
  HIP_OK(hipDeviceSynchronize());
  EXPECT(value.read()[0] == 42);
}

static size_t freeBytes() {
  size_t free, total;
  HIP_OK(hipMemGetInfo(&free, &total));
  return free;
}

/// With no wait for the whole device.
static bool givesMemoryBack() {
  constexpr size_t Large = 16 << 20;
  const size_t before = freeBytes();
  for (int turn = 0; turn != 20; ++turn) {
    hipGraph_t graph = capture(stream, [] {
      void *block;
      HIP_OK(hipMallocAsync(&block, Large, stream));
      HIP_OK(hipFreeAsync(block, stream));
    });
    released = false;
    HIP_OK(hipLaunchHostFunc(stream, holdStream, nullptr));
    HIP_OK(hipGraphDestroy(graph));
    released = true;
    HIP_OK(hipStreamSynchronize(stream));
  }
  const bool keptLittle = freeBytes() + 3 * Large > before;
  HIP_OK(hipDeviceSynchronize());
  return keptLittle && freeBytes() + Large / 2 > before;
}

int main() {
  alarm(200); // A hang ends the program.
  HIP_OK(hipStreamCreate(&stream));
  refusesFreedBuffers();
  worksAgainOnceRepaired();
  destroysWithoutWaiting();
  // A leak shows at every try, and another process's allocation only at some.
  bool gaveBack = false;
  for (int tries = 0; tries != 10 && !gaveBack; ++tries)
    gaveBack = givesMemoryBack();
  EXPECT(gaveBack);
  return finish();
}
