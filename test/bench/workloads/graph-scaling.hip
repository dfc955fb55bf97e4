// The CPU time to make a graph, instantiate it and destroy both, at two sizes.
//
// Prints "shape_size us". Each is measured once, in a process of its own: a
// small graph that is made again and again stays in the CPU's cache, and a
// large one does not.
//   joins    each turn forks a stream, launches in it, and joins it again
//   gathers  the first stream joins the other after each of its launches
//   nesting  each graph holds a kernel, and then the graph before as a child
#include "../../programs/graphs/graphs.h"

#include <ctime>
#include <sys/wait.h>
#include <unistd.h>

hipStream_t origin, side;
hipEvent_t event;

static void follow(hipStream_t waiter, hipStream_t leader) {
  HIP_OK(hipEventRecord(event, leader));
  HIP_OK(hipStreamWaitEvent(waiter, event, 0));
}

static hipGraph_t makeGraph(const std::string &shape, int size,
                            unsigned *value) {
  if (shape != "nesting")
    return capture(origin, [&] {
      for (int turn = 0; turn != size; ++turn) {
        if (shape == "joins" || turn == 0)
          follow(side, origin);
        append<<<1, 1, 0, side>>>(value, turn);
        follow(origin, side);
      }
    });
  hipGraph_t inner = createGraph();
  for (int level = size; level-- != 0;) {
    hipGraph_t outer = createGraph();
    hipGraphNode_t kernel = addAppend(outer, {}, value, level), child;
    HIP_OK(hipGraphAddChildGraphNode(&child, outer, &kernel, 1, inner));
    HIP_OK(hipGraphDestroy(inner));
    inner = outer;
  }
  return inner;
}

static double cpuMicroseconds() {
  timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

static double timeOf(const char *shape, int size, unsigned *value) {
  const double start = cpuMicroseconds();
  hipGraph_t graph = makeGraph(shape, size, value);
  HIP_OK(hipGraphExecDestroy(instantiate(graph)));
  HIP_OK(hipGraphDestroy(graph));
  return cpuMicroseconds() - start;
}

static int measure(const char *shape, int size) {
  DeviceArray<unsigned> value(1);
  HIP_OK(hipStreamCreate(&origin));
  HIP_OK(hipStreamCreate(&side));
  HIP_OK(hipEventCreate(&event));
  // This loads the kernel.
  timeOf(shape, 10, value.get());
  std::printf("%s_%d %.0f\n", shape, size, timeOf(shape, size, value.get()));

  unsigned want = 0;
  for (int digit = 0; digit != size; ++digit)
    want = want * 10 + digit;
  hipGraph_t checked = makeGraph(shape, size, value.get());
  EXPECT(digitsOf(checked, value) == want);
  HIP_OK(hipGraphDestroy(checked));
  return failures;
}

int main() {
  for (const char *shape : {"joins", "gathers", "nesting"})
    for (int size : {300, 3000}) {
      if (fork() == 0)
        return measure(shape, size);
      int status = 0;
      EXPECT(wait(&status) > 0 && status == 0);
    }
  return finish();
}
