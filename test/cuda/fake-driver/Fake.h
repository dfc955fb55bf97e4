// A TEST DOUBLE for NVIDIA's libcuda, with two imaginary sm_90 devices. It
// prints each call that changes anything, and does copies, fills and host calls
// at once in host memory. It reads real cubins, but runs no kernel.
//
// Each call holds one lock, and has its handles checked first (Exports.cpp).
#pragma once

#include "backends/cuda/Types.h"

#include <array>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace hipshot::cuda {

namespace fake {

#define CUDA_SYMBOL(Name, Suffix, ...) void Name(__VA_ARGS__);
#include "Functions.def"

enum Code : Result {
  InvalidValue = 1,
  OutOfMemory = 2,
  InvalidDevice = 101,
  InvalidImage = 200,
  InvalidContext = 201,
  UnsupportedLimit = 215,
  InvalidHandle = 400,
  NotFound = 500,
  IllegalAddress = 700,
  OutOfResources = 701,
  PeerAlreadyEnabled = 704,
  PeerNotEnabled = 705,
  Assert = 710,
  AlreadyRegistered = 712,
  NotRegistered = 713,
  LaunchFailed = 719,
  CaptureUnsupported = 900,
  CaptureInvalidated = 901,
};

enum Limit { StackSize, PrintfFifoSize, MallocHeapSize };

/// Thrown to end a call with an error.
struct Refusal {
  Result Code;
  const char *Reason;
};

inline void require(bool Condition, Result Code, const char *Reason) {
  if (!Condition)
    throw Refusal{Code, Reason};
}

/// Prints "fake[DEVICE]: " and a line. With no context, the device is "-".
[[gnu::format(printf, 1, 2)]] void record(const char *Format, ...);

/// The calling thread's context, which may be null.
ContextHandle currentOrNull();
/// The same, refusing the call if there is none or it has a fault.
OpaqueContext &current();

/// Runs a host function with the lock released.
void runUnlocked(void (*Function)(void *), void *Data);

/// What a handle points to. Never freed, so that a later use can be refused.
struct Object {
  Object();
  virtual ~Object() = default;

  bool Destroyed = false;
  /// Null for graphs and their nodes.
  ContextHandle Owner = nullptr;
};

/// Makes an object that belongs to the current context.
template <class T> T *create() {
  OpaqueContext &Owner = current();
  T *Made = new T;
  Made->Owner = &Owner;
  return Made;
}

void destroyObjectsOf(ContextHandle Owner);

} // namespace fake

struct OpaqueContext : fake::Object {
  int Device = 0;
  /// A kernel's fault, which every later call gives until a reset.
  Result Fault = 0;
  static constexpr std::array<size_t, 3> DefaultLimits = {1024, 1 << 20,
                                                          8 << 20};
  std::array<size_t, 3> Limits = DefaultLimits;
  std::set<ContextHandle> Peers;
};

/// Streams and events are numbered from 1, in order of creation.
struct OpaqueStream : fake::Object {
  int Number = 0;
  /// Takes the stream's host calls during a capture, which a wait spoils.
  GraphHandle Capture = nullptr;
  bool IsSpoiled = false;
};

struct OpaqueEvent : fake::Object {
  int Number = 0;
  bool HasTiming = false;
};

struct OpaqueArray : fake::Object {
  size_t RowBytes = 0, Rows = 0, Slices = 0;
  std::string Bytes;
};

struct OpaqueFunction : fake::Object {
  std::string Name;
  size_t ParameterBytes = 0;
  int MaxThreads = 1024;
  int StaticSharedBytes = 0, MaxDynamicSharedBytes = 0;
};

struct OpaqueModule : fake::Object {
  std::string Image;
  std::map<std::string, FunctionHandle> Functions;
  std::map<std::string, std::string> Variables;
};

struct OpaqueNode : fake::Object {
  /// From 0, within its graph.
  size_t Number = 0;
  std::string Kind;
  /// The predecessors' numbers, each after a space.
  std::string After;
  bool Chained = false;
  /// Takes the stream, the stack size, and whether the node is chained.
  std::function<void(StreamHandle, size_t, bool)> Run;
};

struct OpaqueGraph : fake::Object {
  std::vector<NodeHandle> Nodes;
};

struct OpaqueExecutable : fake::Object {
  int Number = 0;
  /// As with the real driver, a later change of the limit does not reach it.
  size_t StackSize = 0;
  /// The source graph's nodes, and this graph's own copies.
  std::vector<NodeHandle> Sources;
  std::vector<OpaqueNode> Nodes;
};

namespace fake {

inline constexpr int DefaultSharedBytes = 48 << 10, MostSharedBytes = 227 << 10,
                     MultiprocessorSharedBytes = 228 << 10;
inline constexpr size_t Capacity = size_t{1} << 32;

/// Refuses a stream of another context than the current one. Null gives 0.
int numberOf(StreamHandle Stream);

/// A checked launch, with its own copy of the arguments.
class Launch {
public:
  explicit Launch(const KernelNode &Kernel);
  void operator()(StreamHandle Stream, size_t Stack, bool Chained) const;

private:
  KernelNode Kernel;
  std::string Arguments;
};

void fill(const FillNode &Work, StreamHandle Stream);

/// The side as linear memory, if it is an array that holds the box.
CopyNode::Side toLinear(const CopyNode::Side &Side, const CopyNode &Box);

} // namespace fake
} // namespace hipshot::cuda
