// Building, querying, cloning and nesting graphs, and changing executable ones.
// LEVELS: 3
#include "graphs.h"

constexpr hipError_t Invalid = hipErrorInvalidValue;

__device__ unsigned variable[2];

static void editsEdges(DeviceArray<unsigned> &value) {
  hipGraph_t graph = createGraph(), clone;
  hipGraphNode_t one = addAppend(graph, {}, value.get(), 1),
                 two = addAppend(graph, {}, value.get(), 2),
                 three = addAppend(graph, {one}, value.get(), 3);
  HIP_OK(hipGraphAddDependencies(graph, &two, &one, 1));
  EXPECT(digitsOf(graph, value) == 213);

  hipGraphNode_t nodes[2] = {three, three};
  size_t count = 2;
  HIP_OK(hipGraphGetRootNodes(graph, nodes, &count));
  EXPECT(count == 1 && nodes[0] == two && nodes[1] == nullptr);
  HIP_OK(hipGraphNodeGetDependentNodes(one, nodes, &count));
  EXPECT(nodes[0] == three);
  HIP_OK(hipGraphNodeGetDependencies(one, nodes, &count));
  EXPECT(nodes[0] == two);

  // The second edge exists, so the first is not added either.
  const hipGraphNode_t from[] = {two, one}, to[] = {three, three};
  EXPECT_ERROR(Invalid, hipGraphAddDependencies(graph, from, to, 2));
  EXPECT(edgeCount(graph) == 2);

  HIP_OK(hipGraphClone(&clone, graph));
  HIP_OK(hipGraphAddDependencies(graph, &three, &two, 1));
  hipGraphExec_t exec;
  char log[200];
  EXPECT_ERROR(Invalid,
               hipGraphInstantiate(&exec, graph, nullptr, log, sizeof log));
  EXPECT(strstr(log, "cycle"));
  HIP_OK(hipGraphRemoveDependencies(graph, &two, &one, 1));
  EXPECT(digitsOf(graph, value) == 132);

  EXPECT_ERROR(Invalid, hipGraphAddEmptyNode(nodes, clone, &one, 1));
  HIP_OK(hipGraphNodeFindInClone(nodes, three, clone));
  HIP_OK(hipGraphDestroyNode(nodes[0]));
  EXPECT_ERROR(Invalid, hipGraphDestroyNode(nodes[0]));
  HIP_OK(hipGraphDestroy(graph));
  EXPECT_ERROR(Invalid, hipGraphDestroy(graph));
  EXPECT(digitsOf(clone, value) == 21);
  HIP_OK(hipGraphDestroy(clone));
}

static void nestsAndUpdates(DeviceArray<unsigned> &value) {
  auto pair = [&](unsigned first, unsigned second) {
    hipGraph_t graph = createGraph();
    addAppend(graph, {addAppend(graph, {}, value.get(), first)}, value.get(),
              second);
    return graph;
  };
  hipGraph_t graph = createGraph(), inner = pair(2, 3), other = pair(5, 6),
             held;
  hipGraphNode_t first = addAppend(graph, {}, value.get(), 1), child, culprit;
  HIP_OK(hipGraphAddChildGraphNode(&child, graph, &first, 1, inner));
  hipGraphNode_t last = addAppend(graph, {child}, value.get(), 4);
  hipGraphExec_t exec = instantiate(graph);
  EXPECT(digitsOf(exec, value) == 1234);
  HIP_OK(hipGraphChildGraphNodeGetGraph(child, &held));
  EXPECT(held != inner && digitsOf(held, value) == 23);

  HIP_OK(hipGraphExecChildGraphNodeSetParams(exec, child, other));
  EXPECT(digitsOf(exec, value) == 1564);
  EXPECT_ERROR(Invalid,
               hipGraphExecChildGraphNodeSetParams(exec, child, graph));
  HIP_OK(hipGraphNodeSetEnabled(exec, first, 0));
  EXPECT(digitsOf(exec, value) == 564);
  HIP_OK(hipGraphNodeSetEnabled(exec, first, 1));
  HIP_OK(hipGraphKernelNodeSetParams(last, AppendParams(value.get(), 9)));
  EXPECT(digitsOf(exec, value) == 1564);

  hipGraphExecUpdateResult result;
  HIP_OK(hipGraphExecUpdate(exec, graph, &culprit, &result));
  EXPECT(result == hipGraphExecUpdateSuccess && digitsOf(exec, value) == 1239);
  EXPECT_ERROR(hipErrorGraphExecUpdateFailure,
               hipGraphExecUpdate(exec, other, &culprit, &result));
  EXPECT(result == hipGraphExecUpdateErrorTopologyChanged);
  HIP_OK(hipGraphDestroyNode(last));
  HIP_OK(hipGraphAddEmptyNode(&last, graph, &child, 1));
  EXPECT_ERROR(hipErrorGraphExecUpdateFailure,
               hipGraphExecUpdate(exec, graph, &culprit, &result));
  EXPECT(result == hipGraphExecUpdateErrorNodeTypeChanged && culprit == last);
  EXPECT(digitsOf(exec, value) == 1239);

  HIP_OK(hipGraphExecDestroy(exec));
  EXPECT_ERROR(Invalid, hipGraphLaunch(exec, nullptr));
  for (hipGraph_t each : {graph, inner, other})
    HIP_OK(hipGraphDestroy(each));
}

static void movesMemory() {
  DeviceArray<unsigned> rows(6);
  hipGraph_t graph = createGraph();
  hipGraphNode_t fill, store, load, unused;
  hipMemsetParams params{rows.get(), 4, 2, 12, 7, 2}, readBack;
  HIP_OK(hipGraphAddMemsetNode(&fill, graph, nullptr, 0, &params));
  HIP_OK(hipGraphAddMemcpyNodeToSymbol(&store, graph, &fill, 1,
                                       HIP_SYMBOL(variable), rows.get(), 4, 4,
                                       hipMemcpyDeviceToDevice));
  Values host(2, 9);
  HIP_OK(hipGraphAddMemcpyNodeFromSymbol(&load, graph, &store, 1, host.data(),
                                         HIP_SYMBOL(variable), 8, 0,
                                         hipMemcpyDeviceToHost));
  HIP_OK(hipGraphMemsetNodeGetParams(fill, &readBack));
  EXPECT(readBack.width == 2 && readBack.pitch == 12 && readBack.value == 7);
  EXPECT_ERROR(Invalid, hipGraphMemsetNodeGetParams(store, &readBack));

  hipGraphExec_t exec = instantiate(graph);
  HIP_OK(hipGraphLaunch(exec, nullptr));
  expectEqual("rows", rows.read(), {7, 7, 0, 7, 7, 0});
  expectEqual("variable", host, {0, 7});

  hipMemcpy3DParms box;
  HIP_OK(hipGraphMemcpyNodeGetParams(load, &box));
  box.srcPtr.ptr = rows.get() + 1;
  params.value = 8;
  HIP_OK(hipGraphExecMemcpyNodeSetParams(exec, load, &box));
  HIP_OK(hipGraphExecMemsetNodeSetParams(exec, fill, &params));
  HIP_OK(hipGraphLaunch(exec, nullptr));
  HIP_OK(hipDeviceSynchronize());
  expectEqual("updated", host, {8, 0});

  params.height = 3;
  EXPECT_ERROR(Invalid,
               hipGraphAddMemsetNode(&unused, graph, nullptr, 0, &params));
  EXPECT_ERROR(Invalid, hipGraphExecKernelNodeSetParams(
                            exec, fill, AppendParams(rows.get(), 1)));
  HIP_OK(hipGraphExecDestroy(exec));
  HIP_OK(hipGraphDestroy(graph));
}

static void allocatesAndFrees(DeviceArray<unsigned> &value) {
  hipGraph_t graph = createGraph();
  hipGraphNode_t allocate, load, store, release;
  hipMemAllocNodeParams params{}, readBack;
  params.poolProps.location.type = hipMemLocationTypeDevice;
  params.bytesize = 4;
  HIP_OK(hipGraphAddMemAllocNode(&allocate, graph, nullptr, 0, &params));
  auto *scratch = static_cast<unsigned *>(params.dptr);
  HIP_OK(hipGraphAddMemcpyNode1D(&load, graph, &allocate, 1, scratch,
                                 value.get(), 4, hipMemcpyDefault));
  hipGraphNode_t kernel = addAppend(graph, {load}, scratch, 8);
  HIP_OK(hipGraphAddMemcpyNode1D(&store, graph, &kernel, 1, value.get(),
                                 scratch, 4, hipMemcpyDefault));
  EXPECT_ERROR(Invalid,
               hipGraphAddMemFreeNode(&release, graph, &store, 1, value.get()));
  HIP_OK(hipGraphAddMemFreeNode(&release, graph, &store, 1, scratch));
  EXPECT(digitsOf(graph, value) == 8);

  hipGraphNodeType type;
  HIP_OK(hipGraphNodeGetType(release, &type));
  HIP_OK(hipGraphMemAllocNodeGetParams(allocate, &readBack));
  EXPECT(type == hipGraphNodeTypeMemFree && readBack.dptr == scratch);
  HIP_OK(hipGraphDestroy(graph));
}

static void ordersStreamsThroughEvents(DeviceArray<unsigned> &value) {
  hipStream_t streams[2];
  hipEvent_t before, during;
  for (hipStream_t &stream : streams)
    HIP_OK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  HIP_OK(hipEventCreate(&before));
  HIP_OK(hipEventCreate(&during));
  hipGraph_t graph = createGraph();
  hipGraphNode_t wait, record;
  HIP_OK(hipGraphAddEventWaitNode(&wait, graph, nullptr, 0, before));
  hipGraphNode_t middle = addAppend(graph, {wait}, value.get(), 2);
  HIP_OK(hipGraphAddEventRecordNode(&record, graph, &middle, 1, during));
  hipGraphExec_t exec = instantiate(graph);

  value.write({0});
  append<<<1, 1, 0, streams[0]>>>(value.get(), 1);
  HIP_OK(hipEventRecord(before, streams[0]));
  HIP_OK(hipGraphLaunch(exec, streams[1]));
  HIP_OK(hipStreamWaitEvent(streams[0], during, 0));
  append<<<1, 1, 0, streams[0]>>>(value.get(), 3);
  HIP_OK(hipStreamSynchronize(streams[0]));
  EXPECT(value.read()[0] == 123);

  HIP_OK(hipEventDestroy(before));
  EXPECT_ERROR(hipErrorInvalidHandle, hipGraphLaunch(exec, streams[1]));
  HIP_OK(hipGraphExecDestroy(exec));
  HIP_OK(hipGraphDestroy(graph));
}

int main() {
  hipGraph_t graph = createGraph();
  hipGraphExec_t survivor;
  {
    DeviceArray<unsigned> value(1);
    editsEdges(value);
    nestsAndUpdates(value);
    movesMemory();
    allocatesAndFrees(value);
    ordersStreamsThroughEvents(value);
    EXPECT(digitsOf(graph, value) == 0);
    addAppend(graph, {}, value.get(), 1);
    survivor = instantiate(graph);
  }
  HIP_OK(hipDeviceReset());
  HIP_OK(hipGraphExecDestroy(survivor));
  HIP_OK(hipGraphDestroy(graph));
  return finish();
}
