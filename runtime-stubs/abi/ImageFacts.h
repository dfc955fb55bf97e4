// What the device passes proved about the kernels of one image. The facts
// travel inside the image, and change only behind a new FactsVersion
// (docs/formats.md).
#pragma once

#include "abi/KernelDescriptor.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hipshot {

inline constexpr uint32_t FactsVersion = 1;

/// The byte array that holds the encoded facts in a cubin or a code object.
inline constexpr std::string_view FactsSymbol = "__hipshot_facts";

/// How a kernel uses the memory behind one pointer in its argument block.
struct PointerFacts {
  uint32_t Offset = 0;
  bool Read = false;
  bool Written = false;
  /// The variant assumes that nothing the kernel writes overlaps this.
  bool Table = false;
  /// If not 0, the variant also assumes that the pointer is not null, that
  /// this many bytes remain in its allocation, and that it has this Alignment.
  uint32_t Dereferenceable = 0;
  uint32_t Alignment = 0;

  bool operator==(const PointerFacts &) const = default;
};

/// How a kernel uses one of ImageFacts::Variables.
struct VariableUse {
  uint32_t Variable = 0;
  bool Read = false;
  bool Written = false;

  bool operator==(const VariableUse &) const = default;
};

struct KernelFacts {
  std::string Name;
  /// The entry point for launches that pass the guard, or empty. It takes the
  /// same block.
  std::string VariantName;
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

  /// Both entry points begin with the dependent-launch wait.
  bool WaitsAtEntry = false;
  /// The general entry point has loads that may move above that wait. The
  /// variant always has.
  bool NonCoherentLoads = true;
  /// No loop or recursion: a thread's running time has a small bound.
  bool LoopFree = false;

  /// From __launch_bounds__, or 0.
  uint32_t MaxBlockThreads = 0;
  /// Private to one target's lowering and its backend.
  std::string TargetData;

  bool operator==(const KernelFacts &) const = default;
};

/// A __device__ or __constant__ variable. The image defines Name so that the
/// backend can find its address, even if the source calls it static.
struct VariableFacts {
  std::string Name;
  uint64_t Size = 0;

  bool operator==(const VariableFacts &) const = default;
};

struct ImageFacts {
  std::vector<KernelFacts> Kernels;
  std::vector<VariableFacts> Variables;
  /// Private to one target's lowering and its backend.
  std::string TargetData;

  bool operator==(const ImageFacts &) const = default;
};

std::string encodeFacts(const ImageFacts &Facts);

/// Accepts any bytes. In a result, every offset and index is within bounds.
std::optional<ImageFacts> decodeFacts(std::string_view Bytes,
                                      std::string &Error);

} // namespace hipshot
