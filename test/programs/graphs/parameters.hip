// Each kind of node takes new parameters, in a graph and in an executable one,
// and a change to either leaves the other alone.
// LEVELS: 3
#include "graphs.h"

#include <unistd.h>

__device__ unsigned variable[3];

static void run(hipGraphExec_t exec) {
  HIP_OK(hipGraphUpload(exec, nullptr));
  HIP_OK(hipGraphLaunch(exec, nullptr));
  HIP_OK(hipDeviceSynchronize());
}

/// The graph has one node, set to 1. Outcome says which setting ran.
template <class Set, class SetInExec, class Outcome>
static void checkSetters(hipGraph_t graph, Set set, SetInExec setInExec,
                         Outcome outcome) {
  hipGraphExec_t early = instantiate(graph);
  HIP_OK(set(2));
  hipGraphExec_t late = instantiate(graph);
  auto ran = [&](hipGraphExec_t exec) {
    run(exec);
    return outcome();
  };
  EXPECT(ran(early) == 1 && ran(late) == 2);
  HIP_OK(setInExec(early, 3));
  EXPECT(ran(early) == 3 && ran(late) == 2);
  HIP_OK(hipGraphExecDestroy(late));
  late = instantiate(graph);
  HIP_OK(hipGraphDestroy(graph));
  EXPECT(ran(late) == 2 && ran(early) == 3);
  HIP_OK(hipGraphExecDestroy(early));
  HIP_OK(hipGraphExecDestroy(late));
}

static void setsCopies() {
  constexpr hipMemcpyKind Kind = hipMemcpyDeviceToDevice;
  constexpr size_t Bytes = sizeof(unsigned);
  DeviceArray<unsigned> from(Values{0, 1, 2, 3}), to(1);
  auto copied = [&] { return to.read()[0]; };
  hipGraphNode_t node;

  hipGraph_t graph = createGraph();
  HIP_OK(hipGraphAddMemcpyNode1D(&node, graph, nullptr, 0, to.get(),
                                 from.get() + 1, Bytes, Kind));
  checkSetters(
      graph,
      [&](int n) {
        return hipGraphMemcpyNodeSetParams1D(node, to.get(), from.get() + n,
                                             Bytes, Kind);
      },
      [&](hipGraphExec_t exec, int n) {
        return hipGraphExecMemcpyNodeSetParams1D(exec, node, to.get(),
                                                 from.get() + n, Bytes, Kind);
      },
      copied);

  hipMemcpy3DParms box{};
  box.srcPtr = make_hipPitchedPtr(from.get(), Bytes, Bytes, 4);
  box.dstPtr = make_hipPitchedPtr(to.get(), Bytes, Bytes, 1);
  box.extent = make_hipExtent(Bytes, 1, 1);
  box.kind = Kind;
  auto row = [&](int n) {
    box.srcPos.y = n;
    return &box;
  };
  graph = createGraph();
  HIP_OK(hipGraphAddMemcpyNode(&node, graph, nullptr, 0, row(1)));
  checkSetters(
      graph, [&](int n) { return hipGraphMemcpyNodeSetParams(node, row(n)); },
      [&](hipGraphExec_t exec, int n) {
        return hipGraphExecMemcpyNodeSetParams(exec, node, row(n));
      },
      copied);

  graph = createGraph();
  HIP_OK(hipGraphAddMemcpyNodeToSymbol(&node, graph, nullptr, 0, variable,
                                       from.get() + 1, Bytes, Bytes, Kind));
  checkSetters(
      graph,
      [&](int n) {
        return hipGraphMemcpyNodeSetParamsToSymbol(
            node, variable, from.get() + n, Bytes, Bytes, Kind);
      },
      [&](hipGraphExec_t exec, int n) {
        return hipGraphExecMemcpyNodeSetParamsToSymbol(
            exec, node, variable, from.get() + n, Bytes, Bytes, Kind);
      },
      [&] {
        unsigned second = 0;
        HIP_OK(hipMemcpyFromSymbol(&second, variable, Bytes, Bytes));
        return second;
      });

  HIP_OK(hipMemcpyToSymbol(variable, from.get() + 1, 3 * Bytes, 0, Kind));
  graph = createGraph();
  HIP_OK(hipGraphAddMemcpyNodeFromSymbol(&node, graph, nullptr, 0, to.get(),
                                         variable, Bytes, 0, Kind));
  checkSetters(
      graph,
      [&](int n) {
        return hipGraphMemcpyNodeSetParamsFromSymbol(
            node, to.get(), variable, Bytes, (n - 1) * Bytes, Kind);
      },
      [&](hipGraphExec_t exec, int n) {
        return hipGraphExecMemcpyNodeSetParamsFromSymbol(
            exec, node, to.get(), variable, Bytes, (n - 1) * Bytes, Kind);
      },
      copied);
}

static void setsFills() {
  DeviceArray<unsigned> to(1);
  hipMemsetParams fill{to.get(), sizeof(unsigned), 1, 0, 0, 1};
  auto with = [&](int value) {
    fill.value = value;
    return &fill;
  };
  hipGraph_t graph = createGraph();
  hipGraphNode_t node;
  HIP_OK(hipGraphAddMemsetNode(&node, graph, nullptr, 0, with(1)));
  checkSetters(
      graph, [&](int n) { return hipGraphMemsetNodeSetParams(node, with(n)); },
      [&](hipGraphExec_t exec, int n) {
        return hipGraphExecMemsetNodeSetParams(exec, node, with(n));
      },
      [&] { return to.read()[0]; });
}

static void setsHostFunctions() {
  static int choices[] = {0, 1, 2, 3}, called;
  hipHostNodeParams call{[](void *n) { called = *static_cast<int *>(n); },
                         nullptr},
      read{};
  auto with = [&](int n) {
    call.userData = &choices[n];
    return &call;
  };
  hipGraph_t graph = createGraph();
  hipGraphNode_t node;
  HIP_OK(hipGraphAddHostNode(&node, graph, nullptr, 0, with(1)));
  HIP_OK(hipGraphHostNodeGetParams(node, &read));
  EXPECT(read.fn == call.fn && read.userData == &choices[1]);
  checkSetters(
      graph, [&](int n) { return hipGraphHostNodeSetParams(node, with(n)); },
      [&](hipGraphExec_t exec, int n) {
        return hipGraphExecHostNodeSetParams(exec, node, with(n));
      },
      [] { return called; });
}

static void setsRecordedEvents() {
  hipEvent_t events[4], read;
  for (hipEvent_t &event : events) {
    HIP_OK(hipEventCreate(&event));
    HIP_OK(hipEventRecord(event));
  }
  hipGraph_t graph = createGraph();
  hipGraphNode_t node;
  HIP_OK(hipGraphAddEventRecordNode(&node, graph, nullptr, 0, events[1]));
  HIP_OK(hipGraphEventRecordNodeGetEvent(node, &read));
  EXPECT(read == events[1]);
  auto latest = [&] {
    auto isEarlier = [](hipEvent_t first, hipEvent_t second) {
      float milliseconds = 0;
      HIP_OK(hipEventElapsedTime(&milliseconds, first, second));
      return milliseconds > 0;
    };
    return std::max_element(events, events + 4, isEarlier) - events;
  };
  checkSetters(
      graph,
      [&](int n) { return hipGraphEventRecordNodeSetEvent(node, events[n]); },
      [&](hipGraphExec_t exec, int n) {
        return hipGraphExecEventRecordNodeSetEvent(exec, node, events[n]);
      },
      latest);
  for (hipEvent_t event : events)
    HIP_OK(hipEventDestroy(event));
}

/// The graph appends 2 once it has waited for a stream that is slow to
/// append 1.
static void setsAwaitedEvents() {
  DeviceArray<unsigned> value(1);
  hipEvent_t unused, appended, read;
  hipStream_t slow;
  HIP_OK(hipEventCreate(&unused));
  HIP_OK(hipEventCreate(&appended));
  HIP_OK(hipStreamCreateWithFlags(&slow, hipStreamNonBlocking));
  hipGraph_t graph = createGraph();
  hipGraphNode_t node;
  HIP_OK(hipGraphAddEventWaitNode(&node, graph, nullptr, 0, unused));
  addAppend(graph, {node}, value.get(), 2);

  hipGraphExec_t early = instantiate(graph);
  HIP_OK(hipGraphExecEventWaitNodeSetEvent(early, node, appended));
  HIP_OK(hipGraphEventWaitNodeGetEvent(node, &read));
  EXPECT(read == unused);
  HIP_OK(hipGraphEventWaitNodeSetEvent(node, appended));
  for (hipGraphExec_t exec : {early, instantiate(graph)}) {
    value.write({0});
    HIP_OK(hipStreamAddCallback(
        slow, [](hipStream_t, hipError_t, void *) { usleep(20000); }, nullptr,
        0));
    append<<<1, 1, 0, slow>>>(value.get(), 1);
    HIP_OK(hipEventRecord(appended, slow));
    run(exec);
    EXPECT(value.read()[0] == 12);
    HIP_OK(hipGraphExecDestroy(exec));
  }
  HIP_OK(hipGraphDestroy(graph));
}

int main() {
  setsCopies();
  setsFills();
  setsHostFunctions();
  setsRecordedEvents();
  setsAwaitedEvents();
  return finish();
}
