// What the device passes proved about the kernels of one image. The facts
// travel inside the image, in tagged sections (docs/formats.md). A fact's
// default is what is safe to assume when its section is missing.
#pragma once

#include "abi/KernelDescriptor.h"

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hipshot {

inline constexpr uint32_t FactsVersion = 2;

/// The byte array that holds the encoded facts in a cubin or a code object.
inline constexpr std::string_view FactsSymbol = "__hipshot_facts";

inline constexpr uint32_t AppendedSharedAlignment = 128;

/// How a kernel uses the memory behind one pointer in its argument block.
struct PointerFacts {
  uint32_t Offset = 0;
  bool Read = false;
  bool Written = false;

  bool operator==(const PointerFacts &) const = default;
};

/// How a kernel uses one of ImageFacts::Variables.
struct VariableUse {
  uint32_t Variable = 0;
  bool Read = false;
  bool Written = false;

  bool operator==(const VariableUse &) const = default;
  template <class Archive>
  friend void transfer(Archive &Stored, VariableUse &Use) {
    Stored(Use.Variable, Use.Read, Use.Written);
  }
};

/// A pointer in the argument block whose memory a variant assumes to overlap
/// nothing that the kernel writes.
struct TableFacts {
  uint32_t Offset = 0;
  /// If not 0, the variant also assumes that the pointer is not null, that
  /// this many bytes remain in its allocation, and that it has this Alignment.
  uint32_t Dereferenceable = 0;
  uint32_t Alignment = 0;

  bool operator==(const TableFacts &) const = default;
};

/// The size of a grid or a block along each axis. 0 stands for any.
using Extents = std::array<uint32_t, 3>;

/// The Size bytes at Offset in the argument block, as a number, have Value in
/// the bits of Mask. Size is 1, 2, 4 or 8.
struct ArgumentBits {
  uint32_t Offset = 0;
  uint32_t Size = 0;
  uint64_t Mask = 0;
  uint64_t Value = 0;

  bool operator==(const ArgumentBits &) const = default;
};

/// What a specialised variant assumes of a launch's shape and arguments.
struct LaunchFacts {
  Extents Grid = {}, Block = {};
  std::vector<ArgumentBits> Arguments = {};

  bool isAny() const { return *this == LaunchFacts(); }
  bool operator==(const LaunchFacts &) const = default;
};

/// An entry point for the launches that meet its assumptions. It takes the same
/// block as the general one.
struct VariantFacts {
  std::string Name;
  /// Among the kernel's Pointers, by increasing offset.
  std::vector<TableFacts> Tables = {};
  LaunchFacts Launch = {};
  /// Launch, in words for the user.
  std::string Description = {};
  /// It also assumes something that this release cannot check, so never runs.
  bool IsTooNew = false;

  bool operator==(const VariantFacts &) const = default;
};

struct KernelFacts {
  std::string Name;
  /// In order of preference. Name itself is the general entry point, which any
  /// launch may take.
  std::vector<VariantFacts> Variants;
  /// Why there is no variant, in words for the user.
  std::string NoVariantReason;

  uint32_t BlockSize = 0;
  uint64_t LayoutHash = 0;
  std::vector<ArgumentSlot> Arguments;

  /// The pointers that the kernel follows, by increasing offset.
  std::vector<PointerFacts> Pointers;
  std::vector<VariableUse> Variables;
  /// It may read or write memory beyond Pointers and Variables.
  bool UnknownReads = true;
  bool UnknownWrites = true;
  /// It may print, trap, fence, or wait for another kernel or the host.
  bool Observable = true;
  /// It writes atomically, which may tell another kernel that all earlier work
  /// on the stream is done.
  bool Signals = false;

  /// Every entry point begins with the dependent-launch wait.
  bool WaitsAtEntry = false;
  /// The general entry point has loads that may move above that wait. A
  /// variant's loads of its tables always may.
  bool NonCoherentLoads = true;
  /// No loop or recursion: a thread's running time has a small bound.
  bool LoopFree = false;

  /// From __launch_bounds__, or 0.
  uint32_t MaxBlockThreads = 0;
  /// On NVIDIA, the declared variables that lie at the end of dynamic shared
  /// memory. They follow the launch's own bytes, once those are aligned.
  uint32_t AppendedSharedBytes = 0;
  /// Private to one target's lowering and its backend.
  std::string TargetData;
  /// It has an essential section that this release does not know.
  bool IsTooNew = false;

  bool operator==(const KernelFacts &) const = default;
};

/// A __device__ or __constant__ variable. The image defines Name so that the
/// backend can find its address, even if the source calls it static.
struct VariableFacts {
  std::string Name;
  uint64_t Size = 0;

  bool operator==(const VariableFacts &) const = default;
  template <class Archive>
  friend void transfer(Archive &Stored, VariableFacts &Variable) {
    Stored(Variable.Name, Variable.Size);
  }
};

struct ImageFacts {
  std::vector<KernelFacts> Kernels;
  std::vector<VariableFacts> Variables;
  /// Private to one target's lowering and its backend.
  std::string TargetData;

  bool operator==(const ImageFacts &) const = default;
};

std::string encodeFacts(const ImageFacts &Facts);

/// Accepts any bytes, of this or an earlier version. In a result, every offset
/// and index is within bounds.
std::optional<ImageFacts> decodeFacts(std::string_view Bytes,
                                      std::string &Error);

} // namespace hipshot
