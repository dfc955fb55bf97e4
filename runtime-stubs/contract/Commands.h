// The work that a stream runs. None of these owns what it points to.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

namespace hipshot {

class BackendFunction;
class EntryPoint;
struct Recording;

struct Dim3 {
  uint32_t X = 1, Y = 1, Z = 1;

  uint64_t volume() const { return uint64_t{X} * Y * Z; }
  bool operator==(const Dim3 &) const = default;
};

struct LaunchShape {
  /// In blocks, and in threads.
  Dim3 Grid, Block;
  size_t SharedBytes = 0;

  bool operator==(const LaunchShape &) const = default;
};

/// How a kernel is started, beyond its shape. A graph's node keeps the
/// attributes that it was built with.
struct LaunchAttributes {
  /// It may begin while the kernel before it runs, and waits for it itself.
  bool Chained = false;
  /// All of its blocks run at once, so they may wait for each other. It is
  /// never chained.
  bool Cooperative = false;

  bool operator==(const LaunchAttributes &) const = default;
};

/// A checked launch of one entry point on one device.
struct Dispatch {
  /// The core's record of Entry, which backends leave alone.
  EntryPoint *Callee = nullptr;
  BackendFunction *Entry = nullptr;
  LaunchShape Shape;
  const void *Arguments = nullptr;
  uint32_t ArgumentBytes = 0;
  LaunchAttributes Attributes = {};
};

/// Depth slices of Height rows of Width bytes. A pitch is the distance in bytes
/// between rows or slices, and matters only where there are several.
struct Copy {
  void *To = nullptr;
  const void *From = nullptr;
  size_t Width = 0, Height = 1, Depth = 1;
  size_t ToPitch = 0, FromPitch = 0;
  size_t ToSlicePitch = 0, FromSlicePitch = 0;

  bool operator==(const Copy &) const = default;
};

/// Height rows of Width bytes, set to the low ElementSize (1, 2 or 4) bytes of
/// Value.
struct Fill {
  void *To = nullptr;
  uint32_t Value = 0;
  uint32_t ElementSize = 1;
  size_t Width = 0, Height = 1, Pitch = 0;

  bool operator==(const Fill &) const = default;
};

/// Later work on the stream waits until Function returns.
struct HostCall {
  void (*Function)(void *) = nullptr;
  void *Data = nullptr;

  bool operator==(const HostCall &) const = default;
};

/// A wait until the bits in Mask of an aligned word compare so with Value, or a
/// write of the whole word.
struct ValueOperation {
  /// The waits are numbered as HIP and CUDA number them.
  enum Action { AtLeast, Equal, And, Nor, Write } Does = Write;
  void *Address = nullptr;
  /// 4 or 8.
  uint32_t Size = 4;
  uint64_t Value = 0, Mask = UINT64_MAX;

  uint64_t allBits() const { return UINT64_MAX >> (64 - 8 * Size); }
  bool operator==(const ValueOperation &) const = default;
};

/// They run in turn.
using ValueOperations = std::span<const ValueOperation>;

using Command = std::variant<std::monostate, Dispatch, Copy, Fill, HostCall,
                             ValueOperations>;

/// One node of a graph that is listed in topological order. A chained dispatch
/// has one predecessor, which is a dispatch.
struct GraphStep {
  Command Work;
  std::vector<uint32_t> Predecessors;
  /// If set, it runs in place of Work. That is then a null HostCall, since
  /// nothing is known of the effects of either.
  const Recording *Recorded = nullptr;
};

} // namespace hipshot
