// A SPIR-V module from which single kernels can be taken, since a driver builds
// all of a module or none of it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace hipshot::opencl {

class SpirvCode {
public:
  using Names = std::unordered_set<std::string>;

  /// Module comes from splitSpirvImage, so its instructions are whole.
  explicit SpirvCode(std::vector<uint32_t> Module);
  SpirvCode(const SpirvCode &) = delete;

  const std::vector<uint32_t> &whole() const { return Words; }
  Names entryPoints() const;
  Names entryPointsWithDoubles() const;
  /// Whether the first parameter points to global memory.
  bool takesBlockInMemory(const std::string &EntryPoint) const;
  /// These entry points, with only the functions, types and capabilities that
  /// they need.
  std::vector<uint32_t> select(const Names &Chosen) const;

private:
  using Span = std::span<const uint32_t>;

  /// Operand Index of a definition's first instruction, or 0.
  uint32_t wordOf(uint32_t Id, size_t Index) const;
  std::unordered_set<uint32_t> findNeeded(const Names &Chosen) const;
  bool needsCapability(uint32_t Kind,
                       const std::unordered_set<uint32_t> &Needed) const;

  std::vector<uint32_t> Words;
  /// In order: each instruction outside functions, and each whole function.
  std::vector<Span> Parts;
  /// The types, constants, variables and functions, by their ids.
  std::unordered_map<uint32_t, Span> Definitions;
  std::unordered_map<std::string, Span> EntryPoints;
};

} // namespace hipshot::opencl
