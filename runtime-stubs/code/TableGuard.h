// Decides at each launch whether a kernel's table variant may run: only if no
// table shares an allocation with anything that the kernel writes. Thread-safe.
#pragma once

#include "code/Footprint.h"

#include <atomic>
#include <memory>
#include <span>

namespace hipshot {

class TableGuard {
public:
  /// Variables gives the address of each of Facts.Variables. All three outlive
  /// the guard.
  TableGuard(const KernelFacts &Facts, const VariantFacts &Variant,
             std::span<void *const> Variables);

  /// Takes no lock while the allocations are unchanged and each pointer lies in
  /// the same one as at one of the last few launches that differed.
  bool admits(const void *Arguments);
  /// Why the variant may not run, in words for the user. Empty if it may.
  std::string explain(const void *Arguments) const;

private:
  static constexpr unsigned CachedAnswers = 8;

  struct Deciding {
    /// In the argument block, and in a footprint.
    uint32_t Offset, Index;
    /// Bytes remaining and alignment differ within one allocation.
    bool ByExactValue;
  };
  struct Range {
    std::atomic<uintptr_t> First, Span;
  };
  /// A sequence lock: Version is odd while the rest changes.
  struct Answer {
    std::atomic<uint64_t> Version, Epoch;
    std::atomic<bool> Admits;
    std::unique_ptr<Range[]> Ranges;
  };

  bool matches(const Answer &Cached, const void *Arguments) const;
  bool decideAndCache(const void *Arguments);

  const KernelFacts &Facts;
  const VariantFacts &Variant;
  std::span<void *const> Variables;
  /// The tables and the written pointers, on which an answer depends.
  std::vector<Deciding> Pointers;
  Answer Answers[CachedAnswers];
  std::atomic<unsigned> NextVictim = 0;
};

} // namespace hipshot
