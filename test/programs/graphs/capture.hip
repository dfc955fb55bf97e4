// Captures that fork and join, and each way in which one can go wrong.
// LEVELS: 3
#include "graphs.h"

#include <thread>

hipStream_t origin, side;
hipEvent_t event;

static hipStreamCaptureStatus statusOf(hipStream_t stream) {
  hipStreamCaptureStatus status;
  HIP_OK(hipStreamIsCapturing(stream, &status));
  return status;
}

static void follow(hipStream_t waiter, hipStream_t leader) {
  HIP_OK(hipEventRecord(event, leader));
  HIP_OK(hipStreamWaitEvent(waiter, event, 0));
}

static void forksAndJoins() {
  DeviceArray<unsigned> a(1), b(1);
  hipGraph_t graph = capture(origin, [&] {
    append<<<1, 1, 0, origin>>>(a.get(), 1);
    follow(side, origin);
    EXPECT(statusOf(side) == hipStreamCaptureStatusActive);
    EXPECT_ERROR(hipErrorCapturedEvent, hipEventQuery(event));
    HIP_OK(hipMemcpyAsync(b.get(), a.get(), 4, hipMemcpyDefault, side));
    follow(origin, side);
    append<<<1, 1, 0, side>>>(b.get(), 2);
    append<<<1, 1, 0, origin>>>(a.get(), 3);
    follow(origin, side);
    append<<<1, 1, 0, origin>>>(b.get(), 4);
  });
  EXPECT(statusOf(side) == hipStreamCaptureStatusNone);
  HIP_OK(hipEventQuery(event));
  EXPECT(edgeCount(graph) == 6);
  EXPECT(digitsOf(graph, a) == 13);
  EXPECT(b.read()[0] == 124);
  HIP_OK(hipGraphDestroy(graph));
}

static void readsHostMemoryAtEachLaunch() {
  DeviceArray<unsigned> value(1);
  unsigned host = 1;
  hipGraph_t graph = capture(origin, [&] {
    HIP_OK(hipLaunchHostFunc(
        origin, [](void *data) { *static_cast<unsigned *>(data) += 1; },
        &host));
    HIP_OK(hipMemcpyAsync(value.get(), &host, 4, hipMemcpyDefault, origin));
    append<<<1, 1, 0, origin>>>(value.get(), 7);
    HIP_OK(hipMemcpyAsync(&host, value.get(), 4, hipMemcpyDefault, origin));
  });
  hipGraphExec_t exec = instantiate(graph);
  // Launches of one executable run in turn, even in different streams.
  for (hipStream_t stream : {origin, side, origin})
    HIP_OK(hipGraphLaunch(exec, stream));
  HIP_OK(hipStreamSynchronize(origin));
  EXPECT(host == 2887);
  HIP_OK(hipGraphExecDestroy(exec));
  HIP_OK(hipGraphDestroy(graph));
}

static void mixesWithExplicitNodes() {
  DeviceArray<unsigned> value(1);
  hipGraph_t graph = createGraph(), same;
  hipGraphNode_t node = addAppend(graph, {}, value.get(), 1);
  HIP_OK(hipStreamBeginCaptureToGraph(origin, graph, &node, nullptr, 1,
                                      hipStreamCaptureModeGlobal));
  append<<<1, 1, 0, origin>>>(value.get(), 2);
  hipStreamCaptureStatus status;
  const hipGraphNode_t *last;
  size_t count;
  HIP_OK(hipStreamGetCaptureInfo_v2(origin, &status, nullptr, &same, &last,
                                    &count));
  EXPECT(same == graph && count == 1);
  EXPECT_ERROR(hipErrorIllegalState, hipGraphDestroy(graph));

  hipKernelNodeParams params;
  HIP_OK(hipGraphKernelNodeGetParams(*last, &params));
  EXPECT(params.func == reinterpret_cast<void *>(&append));
  EXPECT(*static_cast<unsigned *>(params.kernelParams[1]) == 2);

  node = addAppend(graph, {*last}, value.get(), 3);
  HIP_OK(hipStreamUpdateCaptureDependencies(origin, &node, 1,
                                            hipStreamSetCaptureDependencies));
  append<<<1, 1, 0, origin>>>(value.get(), 4);
  HIP_OK(hipStreamEndCapture(origin, &same));
  EXPECT(same == graph && edgeCount(graph) == 3);
  EXPECT(digitsOf(graph, value) == 1234);
  HIP_OK(hipGraphDestroy(graph));
}

static void allocatesInTheGraph() {
  DeviceArray<unsigned> value(1);
  unsigned *scratch[2], *kept;
  hipGraph_t graph = capture(origin, [&] {
    HIP_OK(hipMallocAsync(&kept, 4, origin));
    for (unsigned *&each : scratch) {
      HIP_OK(hipMallocAsync(&each, 4, origin));
      HIP_OK(hipMemcpyAsync(each, value.get(), 4, hipMemcpyDefault, origin));
      append<<<1, 1, 0, origin>>>(each, 5);
      HIP_OK(hipMemcpyAsync(value.get(), each, 4, hipMemcpyDefault, origin));
      HIP_OK(hipFreeAsync(each, origin));
    }
    HIP_OK(hipMemcpyAsync(kept, value.get(), 4, hipMemcpyDefault, origin));
    EXPECT_ERROR(hipErrorInvalidValue, hipFreeAsync(value.get(), origin));
  });
  EXPECT(scratch[0] == scratch[1] && scratch[0] != kept);
  EXPECT_ERROR(hipErrorInvalidValue, hipFree(kept));
  EXPECT(digitsOf(graph, value) == 55);
  HIP_OK(hipFree(kept));
  EXPECT(digitsOf(graph, value) == 55);

  // What the graph did not free outlasts it.
  HIP_OK(hipGraphDestroy(graph));
  unsigned result = 0;
  HIP_OK(hipMemcpy(&result, kept, 4, hipMemcpyDeviceToHost));
  EXPECT(result == 55);
  HIP_OK(hipFree(kept));
  for (unsigned *gone : {kept, scratch[0]})
    EXPECT_ERROR(hipErrorInvalidValue, hipFree(gone));
}

/// The capture gives no graph, runs nothing, and leaves its streams usable.
template <class Mistake> void expectLost(hipError_t atEnd, Mistake mistake) {
  DeviceArray<unsigned> value(1);
  hipGraph_t graph;
  HIP_OK(hipStreamBeginCapture(origin, hipStreamCaptureModeGlobal));
  append<<<1, 1, 0, origin>>>(value.get(), 1);
  mistake(value.get());
  EXPECT((statusOf(origin) == hipStreamCaptureStatusInvalidated) ==
         (atEnd == hipErrorStreamCaptureInvalidated));
  EXPECT_ERROR(atEnd, hipStreamEndCapture(origin, &graph));
  EXPECT(graph == nullptr);
  append<<<1, 1, 0, origin>>>(value.get(), 2);
  follow(side, origin);
  append<<<1, 1, 0, side>>>(value.get(), 3);
  EXPECT(value.read()[0] == 23);
}

static void refusesMistakes() {
  constexpr hipError_t Invalidated = hipErrorStreamCaptureInvalidated;
  hipGraph_t graph;
  expectLost(Invalidated, [](unsigned *value) {
    EXPECT_ERROR(hipErrorStreamCaptureUnsupported,
                 hipStreamSynchronize(origin));
    EXPECT_ERROR(Invalidated, hipMemsetAsync(value, 0, 4, origin));
  });
  expectLost(Invalidated, [](unsigned *) {
    EXPECT_ERROR(hipErrorStreamCaptureUnsupported, hipDeviceSynchronize());
  });
  expectLost(Invalidated, [](unsigned *value) {
    EXPECT_ERROR(hipErrorStreamCaptureImplicit, hipMemset(value, 1, 4));
  });
  expectLost(hipErrorStreamCaptureUnjoined, [](unsigned *value) {
    follow(side, origin);
    append<<<1, 1, 0, side>>>(value, 1);
  });
  expectLost(Invalidated, [&](unsigned *) {
    follow(side, origin);
    EXPECT_ERROR(hipErrorStreamCaptureUnmatched,
                 hipStreamEndCapture(side, &graph));
  });
  expectLost(Invalidated, [&](unsigned *) {
    HIP_OK(hipStreamBeginCapture(side, hipStreamCaptureModeGlobal));
    HIP_OK(hipEventRecord(event, side));
    EXPECT_ERROR(hipErrorStreamCaptureMerge,
                 hipStreamWaitEvent(origin, event, 0));
    EXPECT_ERROR(Invalidated, hipStreamEndCapture(side, &graph));
  });

  EXPECT_ERROR(hipErrorIllegalState, hipStreamEndCapture(origin, &graph));
  EXPECT_ERROR(hipErrorStreamCaptureUnsupported,
               hipStreamBeginCapture(nullptr, hipStreamCaptureModeGlobal));
  HIP_OK(hipGraphDestroy(capture(origin, [&] {
    EXPECT_ERROR(hipErrorIllegalState,
                 hipStreamBeginCapture(origin, hipStreamCaptureModeGlobal));
    std::thread([&] {
      EXPECT_ERROR(hipErrorStreamCaptureWrongThread,
                   hipStreamEndCapture(origin, &graph));
    }).join();
  })));
}

int main() {
  HIP_OK(hipStreamCreate(&origin));
  HIP_OK(hipStreamCreate(&side));
  HIP_OK(hipEventCreate(&event));
  forksAndJoins();
  readsHostMemoryAtEachLaunch();
  mixesWithExplicitNodes();
  allocatesInTheGraph();
  refusesMistakes();

  // Destroying the first stream ends its capture.
  HIP_OK(hipStreamBeginCapture(origin, hipStreamCaptureModeGlobal));
  follow(side, origin);
  HIP_OK(hipStreamDestroy(origin));
  HIP_OK(hipStreamSynchronize(side));
  return finish();
}
