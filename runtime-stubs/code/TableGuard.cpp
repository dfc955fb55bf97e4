#include "code/TableGuard.h"

#include "memory/Allocations.h"

#include <algorithm>

namespace hipshot {

namespace {

/// Why the variant may not run. No reason means that it may.
struct Objection {
  const char *Reason = nullptr;
  uint32_t Offset = 0;
};

} // namespace

static constexpr size_t MaxPointers = MaxBlockSize / sizeof(void *);
static constexpr auto Acquire = std::memory_order_acquire;
static constexpr auto Release = std::memory_order_release;

static const char *checkAlone(const PointerFacts &Facts, uintptr_t Pointer,
                              const Placement &Where) {
  if (Pointer && !Where.isKnown())
    return "is in no known allocation";
  if (Facts.Dereferenceable == 0)
    return nullptr;
  if (Where.End - Pointer < Facts.Dereferenceable)
    return Pointer ? "is too near the end of its allocation" : "is null";
  if (Facts.Alignment != 0 && Pointer % Facts.Alignment != 0)
    return "is misaligned";
  return nullptr;
}

/// Fills in Places, one for each pointer, whatever the result.
static Objection examine(std::span<const PointerFacts> Pointers,
                         std::span<void *const> WrittenVariables,
                         const void *Arguments, Placement *Places) {
  for (size_t I = 0; I != Pointers.size(); ++I)
    Places[I] = place(readPointer(Arguments, Pointers[I].Offset));

  for (size_t I = 0; I != Pointers.size(); ++I) {
    const PointerFacts &Facts = Pointers[I];
    if (const char *Reason =
            checkAlone(Facts, readPointer(Arguments, Facts.Offset), Places[I]))
      return {Reason, Facts.Offset};
    if (!Facts.Table)
      continue;
    for (size_t J = 0; J != Pointers.size(); ++J)
      if (Pointers[J].Written && Places[I].mayOverlap(Places[J]))
        return {"may share an allocation with a written pointer", Facts.Offset};
    for (void *Variable : WrittenVariables)
      if (Places[I].mayReach(Variable))
        return {"may point into a written variable", Facts.Offset};
  }
  return {};
}

TableGuard::TableGuard(const KernelFacts &Facts,
                       std::span<void *const> Variables) {
  for (const PointerFacts &Pointer : Facts.Pointers)
    if (Pointer.Table || Pointer.Written || Pointer.Dereferenceable != 0)
      Pointers.push_back(Pointer);
  for (size_t I = 0; I != Variables.size(); ++I)
    if (Facts.Variables[I].Written)
      WrittenVariables.push_back(Variables[I]);
  for (Answer &Each : Answers)
    Each.Ranges = std::make_unique<Range[]>(Pointers.size());
}

bool TableGuard::matches(const Answer &Cached, const void *Arguments) const {
  const Range *Allowed = Cached.Ranges.get();
  for (const PointerFacts &Pointer : Pointers) {
    if (readPointer(Arguments, Pointer.Offset) - Allowed->First.load(Acquire) >
        Allowed->Span.load(Acquire))
      return false;
    ++Allowed;
  }
  return true;
}

bool TableGuard::admits(const void *Arguments) {
  uint64_t Epoch = allocationEpoch();
  for (const Answer &Cached : Answers) {
    uint64_t Version = Cached.Version.load(Acquire);
    if (Cached.Epoch.load(Acquire) != Epoch || !matches(Cached, Arguments))
      continue;
    bool Admits = Cached.Admits.load(Acquire);
    if (Version % 2 == 0 && Cached.Version.load(Acquire) == Version)
      return Admits;
  }
  return decideAndCache(Arguments);
}

bool TableGuard::decideAndCache(const void *Arguments) {
  if (Pointers.size() > MaxPointers)
    return false;
  auto *Places =
      static_cast<Placement *>(alloca(Pointers.size() * sizeof(Placement)));
  uint64_t Epoch = allocationEpoch();
  bool Admits = !examine(Pointers, WrittenVariables, Arguments, Places).Reason;

  Answer *Victim = std::ranges::find_if(
      Answers, [&](const Answer &Cached) { return Cached.Epoch != Epoch; });
  if (Victim == std::end(Answers))
    Victim = &Answers[NextVictim++ % CachedAnswers];
  uint64_t Version = Victim->Version & ~uint64_t{1};
  if (!Victim->Version.compare_exchange_strong(Version, Version + 1))
    return Admits;
  for (size_t I = 0; I != Pointers.size(); ++I) {
    // Bytes remaining and alignment differ within one allocation.
    if (Pointers[I].Dereferenceable != 0)
      Places[I].First = Places[I].Last =
          readPointer(Arguments, Pointers[I].Offset);
    Victim->Ranges[I].First.store(Places[I].First, Release);
    Victim->Ranges[I].Span.store(Places[I].Last - Places[I].First, Release);
  }
  Victim->Epoch.store(Epoch, Release);
  Victim->Admits.store(Admits, Release);
  Victim->Version.store(Version + 2, Release);
  return Admits;
}

std::string TableGuard::explain(const void *Arguments) const {
  std::vector<Placement> Places(Pointers.size());
  auto [Reason, Offset] =
      examine(Pointers, WrittenVariables, Arguments, Places.data());
  if (!Reason)
    return {};
  return "the pointer at byte " + std::to_string(Offset) +
         " of the arguments " + Reason;
}

} // namespace hipshot
