// What the graph programs share.
#pragma once

#include "../api/expect-error.h"

/// Appends a decimal digit, so that the value spells the order of the launches.
__global__ void append(unsigned *value, unsigned digit) {
  *value = *value * 10 + digit;
}

class AppendParams {
public:
  AppendParams(unsigned *to, unsigned appended) : value(to), digit(appended) {
    params.func = reinterpret_cast<void *>(&append);
    params.kernelParams = args;
  }
  operator const hipKernelNodeParams *() const { return &params; }

private:
  unsigned *value;
  unsigned digit;
  void *args[2] = {&value, &digit};
  hipKernelNodeParams params{};
};

inline hipGraph_t createGraph() {
  hipGraph_t graph;
  HIP_OK(hipGraphCreate(&graph, 0));
  return graph;
}

inline hipGraphNode_t addAppend(hipGraph_t graph,
                                const std::vector<hipGraphNode_t> &after,
                                unsigned *value, unsigned digit) {
  hipGraphNode_t node;
  HIP_OK(hipGraphAddKernelNode(&node, graph, after.data(), after.size(),
                               AppendParams(value, digit)));
  return node;
}

template <class Work> hipGraph_t capture(hipStream_t stream, Work work) {
  hipGraph_t graph;
  HIP_OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  work();
  HIP_OK(hipStreamEndCapture(stream, &graph));
  return graph;
}

inline hipGraphExec_t instantiate(hipGraph_t graph) {
  hipGraphExec_t exec;
  HIP_OK(hipGraphInstantiateWithFlags(&exec, graph, 0));
  return exec;
}

/// Runs the graph from a value of 0, and returns the digits that it appended.
inline unsigned digitsOf(hipGraphExec_t exec, DeviceArray<unsigned> &value) {
  value.write({0});
  HIP_OK(hipGraphLaunch(exec, nullptr));
  return value.read()[0];
}

inline unsigned digitsOf(hipGraph_t graph, DeviceArray<unsigned> &value) {
  hipGraphExec_t exec = instantiate(graph);
  const unsigned digits = digitsOf(exec, value);
  HIP_OK(hipGraphExecDestroy(exec));
  return digits;
}

inline size_t edgeCount(hipGraph_t graph) {
  size_t count = 0;
  HIP_OK(hipGraphGetEdges(graph, nullptr, nullptr, &count));
  return count;
}
