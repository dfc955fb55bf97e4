// Captures that join again and again, and graphs that nest deeply, stay small
// and keep their meaning.
// LEVELS: 3
#include "graphs.h"

#include <map>
#include <pthread.h>
#include <random>
#include <set>

static std::vector<hipGraphNode_t> nodesOf(hipGraph_t graph) {
  size_t count = 0;
  HIP_OK(hipGraphGetNodes(graph, nullptr, &count));
  std::vector<hipGraphNode_t> nodes(count);
  HIP_OK(hipGraphGetNodes(graph, nodes.data(), &count));
  return nodes;
}

static hipStream_t createStream() {
  hipStream_t stream;
  HIP_OK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  return stream;
}

static void follow(hipStream_t waiter, hipStream_t leader) {
  hipEvent_t event;
  HIP_OK(hipEventCreate(&event));
  HIP_OK(hipEventRecord(event, leader));
  HIP_OK(hipStreamWaitEvent(waiter, event, 0));
  HIP_OK(hipEventDestroy(event));
}

static void repeatedJoinsAddFewEdges(DeviceArray<unsigned> &value) {
  constexpr size_t Turns = 1000;
  hipStream_t origin = createStream();
  for (bool freshStreams : {false, true}) {
    hipStream_t side = createStream();
    hipGraph_t graph = capture(origin, [&] {
      for (size_t turn = 0; turn != Turns; ++turn) {
        if (freshStreams) {
          HIP_OK(hipStreamDestroy(side));
          side = createStream();
        }
        follow(side, origin);
        append<<<1, 1, 0, side>>>(value.get(), 1);
        append<<<1, 1, 0, side>>>(value.get(), 2);
        follow(origin, side);
      }
    });
    EXPECT(edgeCount(graph) < 10 * Turns);
    HIP_OK(hipGraphDestroy(graph));
  }
}

/// Whatever edges are left out, each node follows exactly those that it should.
static void randomJoinsKeepTheirOrder(DeviceArray<unsigned> &value) {
  std::mt19937 random(1);
  std::vector<hipStream_t> streams(24);
  for (hipStream_t &stream : streams)
    stream = createStream();
  std::vector<std::set<size_t>> seen(streams.size()), wanted;
  hipGraph_t graph = capture(streams[0], [&] {
    for (size_t s = 1; s != streams.size(); ++s)
      follow(streams[s], streams[0]);
    for (int step = 0; step != 3000; ++step) {
      size_t a = random() % streams.size(), b = random() % streams.size();
      // Some streams only pass on what they have joined.
      if (a > 3 && random() % 8 == 0) {
        append<<<1, 1, 0, streams[a]>>>(value.get(), 1);
        wanted.push_back(seen[a]);
        seen[a].insert(wanted.size() - 1);
      } else if (a != b) {
        follow(streams[a], streams[b]);
        seen[a].insert(seen[b].begin(), seen[b].end());
      }
    }
    for (size_t s = 1; s != streams.size(); ++s)
      follow(streams[0], streams[s]);
  });

  std::map<hipGraphNode_t, size_t> numbers;
  std::vector<std::set<size_t>> got;
  for (hipGraphNode_t node : nodesOf(graph)) {
    numbers[node] = got.size();
    std::vector<hipGraphNode_t> before(wanted.size());
    size_t count = before.size();
    HIP_OK(hipGraphNodeGetDependencies(node, before.data(), &count));
    std::set<size_t> &own = got.emplace_back();
    for (size_t n = 0; n != count; ++n) {
      size_t from = numbers.at(before[n]);
      own.insert(from);
      own.insert(got[from].begin(), got[from].end());
    }
  }
  EXPECT(got == wanted);
  HIP_OK(hipGraphDestroy(graph));
}

/// Destroys inner, and gives a graph that runs it this many times.
static hipGraph_t wrap(hipGraph_t inner, int times = 1) {
  hipGraph_t outer = createGraph();
  hipGraphNode_t node = nullptr;
  for (int n = 0; n != times; ++n) {
    hipGraphNode_t before = node;
    HIP_OK(hipGraphAddChildGraphNode(&node, outer, &before, n != 0, inner));
  }
  HIP_OK(hipGraphDestroy(inner));
  return outer;
}

static hipGraph_t childOf(hipGraph_t graph, size_t index = 0) {
  hipGraph_t child;
  HIP_OK(hipGraphChildGraphNodeGetGraph(nodesOf(graph)[index], &child));
  return child;
}

/// Copies of a child graph share its nodes, but a change reaches only one.
static void copiesStayApart(DeviceArray<unsigned> &value) {
  hipGraph_t graph = createGraph(), clone;
  addAppend(graph, {}, value.get(), 1);
  graph = wrap(wrap(graph, 2), 2);
  HIP_OK(hipGraphClone(&clone, graph));
  hipGraphExec_t exec = instantiate(graph);

  hipGraphNode_t third = nodesOf(childOf(childOf(graph, 1), 0))[0], copy;
  hipGraph_t inClone = childOf(childOf(clone, 1), 0);
  HIP_OK(hipGraphNodeFindInClone(&copy, third, inClone));
  EXPECT(copy == nodesOf(inClone)[0] && copy != third);
  EXPECT_ERROR(hipErrorInvalidValue, hipGraphNodeSetEnabled(exec, copy, 0));

  HIP_OK(hipGraphExecKernelNodeSetParams(exec, third,
                                         AppendParams(value.get(), 7)));
  HIP_OK(hipGraphKernelNodeSetParams(third, AppendParams(value.get(), 8)));
  EXPECT(digitsOf(exec, value) == 1171);
  EXPECT(digitsOf(graph, value) == 1181);
  EXPECT(digitsOf(clone, value) == 1111);

  // A later copy is of the changed graph, and later changes do not reach it.
  HIP_OK(hipGraphDestroy(clone));
  HIP_OK(hipGraphClone(&clone, graph));
  HIP_OK(hipGraphDestroyNode(third));
  EXPECT(digitsOf(clone, value) == 1181 && digitsOf(graph, value) == 111);
  HIP_OK(hipGraphExecDestroy(exec));
  HIP_OK(hipGraphDestroy(clone));
  HIP_OK(hipGraphDestroy(graph));
}

static void *nestsDeeply(void *data) {
  auto &value = *static_cast<DeviceArray<unsigned> *>(data);
  constexpr int Depth = 10000;
  hipGraph_t graph = createGraph(), clone;
  addAppend(graph, {}, value.get(), 1);
  for (int level = 0; level != Depth; ++level)
    graph = wrap(graph);
  hipGraphExec_t exec = instantiate(graph);

  hipGraph_t innermost = graph;
  for (int level = 0; level != Depth; ++level)
    innermost = childOf(innermost);
  HIP_OK(hipGraphExecKernelNodeSetParams(exec, nodesOf(innermost)[0],
                                         AppendParams(value.get(), 2)));
  HIP_OK(hipGraphClone(&clone, graph));
  EXPECT(digitsOf(exec, value) == 2 && digitsOf(clone, value) == 1);
  HIP_OK(hipGraphExecDestroy(exec));
  HIP_OK(hipGraphDestroy(clone));
  HIP_OK(hipGraphDestroy(graph));
  return nullptr;
}

static void onSmallStack(void *run(void *), void *data) {
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 256 << 10);
  EXPECT(pthread_create(&thread, &attributes, run, data) == 0 &&
         pthread_join(thread, nullptr) == 0);
  pthread_attr_destroy(&attributes);
}

static void refusesAnEnormousGraph() {
  hipGraph_t graph = createGraph();
  for (int level = 0; level != 100; ++level)
    graph = wrap(graph, 2);
  hipGraphExec_t exec;
  EXPECT_ERROR(hipErrorOutOfMemory,
               hipGraphInstantiateWithFlags(&exec, graph, 0));
  HIP_OK(hipGraphDestroy(graph));
}

int main() {
  DeviceArray<unsigned> value(1);
  repeatedJoinsAddFewEdges(value);
  randomJoinsKeepTheirOrder(value);
  copiesStayApart(value);
  onSmallStack(nestsDeeply, &value);
  refusesAnEnormousGraph();
  return finish();
}
