// The TargetData of a SPIR-V image: what the OpenCL backend must know to set a
// kernel's parameters and to build the module's variables (docs/opencl.md).
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hipshot {

/// An entry point takes the block, then its noalias pointers, then local memory
/// if it uses any. The block comes by value, unless that parameter's type is a
/// pointer to global memory.
struct SpirvEntry {
  /// Where the block holds the segment's address. The block ends after it.
  uint32_t SegmentOffset = 0;
  /// Where the block holds the value of each pointer parameter.
  std::vector<uint32_t> PointerOffsets;
  bool UsesLocalMemory = false;
  /// The local memory that comes before dynamic shared memory.
  uint32_t FixedLocalBytes = 0;
  /// The part of that which the program declared.
  uint32_t StaticSharedBytes = 0;

  bool operator==(const SpirvEntry &) const = default;
};

/// KernelFacts::TargetData.
struct SpirvKernel {
  /// The general entry point, then each variant in order.
  std::vector<SpirvEntry> Entries;
};

/// ImageFacts::TargetData: one allocation that holds all global variables.
struct SpirvSegment {
  uint64_t Size = 0;
  uint64_t Alignment = 1;
  /// The segment's first bytes. The rest are zero.
  std::string Contents;
  /// The words of Contents to which the segment's address must be added.
  std::vector<uint64_t> Relocations;

  struct Symbol {
    std::string Name;
    uint64_t Offset = 0;
    uint64_t Size = 0;

    bool operator==(const Symbol &) const = default;
  };
  std::vector<Symbol> Symbols;

  bool operator==(const SpirvSegment &) const = default;
};

std::string encodeTargetData(const SpirvKernel &Kernel);
std::string encodeTargetData(const SpirvSegment &Segment);

// These accept any bytes. In a result, every offset is within bounds.
std::optional<SpirvKernel> decodeSpirvKernel(std::string_view Bytes);
std::optional<SpirvSegment> decodeSpirvSegment(std::string_view Bytes);

} // namespace hipshot
