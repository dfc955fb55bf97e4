// The CPU time to make a graph, instantiate it and destroy both, at two sizes.
//
// Prints "shape_size us", the median of several runs.
//   joins    each turn forks a stream, launches in it, and joins it again
//   gathers  the first stream joins the other after each of its launches
//   nesting  each graph holds a kernel, and then the graph before as a child
#include "../../programs/graphs/graphs.h"
#include "measure.h"

#include <ctime>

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

int main() {
  constexpr int Samples = 9, Sizes[] = {300, 3000};
  DeviceArray<unsigned> value(1);
  HIP_OK(hipStreamCreate(&origin));
  HIP_OK(hipStreamCreate(&side));
  HIP_OK(hipEventCreate(&event));
  for (const char *shape : {"joins", "gathers", "nesting"})
    for (int size : Sizes) {
      unsigned want = 0;
      for (int digit = 0; digit != size; ++digit)
        want = want * 10 + digit;
      hipGraph_t checked = makeGraph(shape, size, value.get());
      EXPECT(digitsOf(checked, value) == want);
      HIP_OK(hipGraphDestroy(checked));

      std::vector<double> times;
      for (int sample = 0; sample != Samples; ++sample) {
        const double start = cpuMicroseconds();
        hipGraph_t graph = makeGraph(shape, size, value.get());
        HIP_OK(hipGraphExecDestroy(instantiate(graph)));
        HIP_OK(hipGraphDestroy(graph));
        times.push_back(cpuMicroseconds() - start);
      }
      std::printf("%s_%d %.0f\n", shape, size, medianOf(times));
    }
  return finish();
}
