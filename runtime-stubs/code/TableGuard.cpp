#include "code/TableGuard.h"

#include <algorithm>

namespace hipshot {

namespace {

/// Why the variant may not run. No reason means that it may.
struct Objection {
  const char *Reason = nullptr;
  uint32_t Offset = 0;
};

} // namespace

/// A footprint of more would not fit on a small stack.
static constexpr size_t MaxTouches = 1024;
static constexpr auto Acquire = std::memory_order_acquire;
static constexpr auto Release = std::memory_order_release;

static const char *checkExtent(const TableFacts &Table, const Touch &Use) {
  if (Table.Dereferenceable == 0)
    return nullptr;
  if (Use.Where.End - Use.Address < Table.Dereferenceable)
    return Use.Address ? "is too near the end of its allocation" : "is null";
  if (Table.Alignment != 0 && Use.Address % Table.Alignment != 0)
    return "is misaligned";
  return nullptr;
}

static Objection examine(const KernelFacts &Facts, const VariantFacts &Variant,
                         const Footprint &Launch) {
  constexpr const char *Unknown = "is in no known allocation";
  for (const TableFacts &Table : Variant.Tables) {
    const Touch &Use = Launch.touchOf(Table);
    if (Use.Address && !Use.Where.isKnown())
      return {Unknown, Table.Offset};
    if (const char *Reason = checkExtent(Table, Use))
      return {Reason, Table.Offset};
    const Touch *Write = Use.Address ? Launch.findWrite(Use.Where) : nullptr;
    if (!Write)
      continue;
    size_t Index = Write - Launch.touches().data();
    if (Index >= Facts.Pointers.size())
      return {"may point into a written variable", Table.Offset};
    if (!Write->Where.isKnown())
      return {Unknown, Facts.Pointers[Index].Offset};
    return {"may share an allocation with a written pointer", Table.Offset};
  }
  return {};
}

TableGuard::TableGuard(const KernelFacts &Facts, const VariantFacts &Variant,
                       std::span<void *const> Variables)
    : Facts(Facts), Variant(Variant), Variables(Variables) {
  for (uint32_t Index = 0; const PointerFacts &Use : Facts.Pointers) {
    auto Table =
        std::ranges::find(Variant.Tables, Use.Offset, &TableFacts::Offset);
    bool IsTable = Table != Variant.Tables.end();
    if (IsTable || Use.Written)
      Pointers.push_back(
          {Use.Offset, Index, IsTable && Table->Dereferenceable != 0});
    ++Index;
  }
  for (Answer &Each : Answers)
    Each.Ranges = std::make_unique<Range[]>(Pointers.size());
}

bool TableGuard::matches(const Answer &Cached, const void *Arguments) const {
  const Range *Allowed = Cached.Ranges.get();
  for (const Deciding &Pointer : Pointers) {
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
  size_t Touches = Footprint::sizeFor(Facts);
  if (Touches > MaxTouches)
    return false;
  auto *Storage = static_cast<Touch *>(alloca(Touches * sizeof(Touch)));
  uint64_t Epoch = allocationEpoch();
  Footprint Launch(Facts, Variables, Arguments, Storage);
  bool Admits = !examine(Facts, Variant, Launch).Reason;

  Answer *Victim = std::ranges::find_if(
      Answers, [&](const Answer &Cached) { return Cached.Epoch != Epoch; });
  if (Victim == std::end(Answers))
    Victim = &Answers[NextVictim++ % CachedAnswers];
  uint64_t Version = Victim->Version & ~uint64_t{1};
  if (!Victim->Version.compare_exchange_strong(Version, Version + 1))
    return Admits;
  for (size_t I = 0; I != Pointers.size(); ++I) {
    const auto &[Address, Where, Read, Written] =
        Launch.touches()[Pointers[I].Index];
    bool Exact = Pointers[I].ByExactValue;
    Victim->Ranges[I].First.store(Exact ? Address : Where.First, Release);
    Victim->Ranges[I].Span.store(Exact ? 0 : Where.Last - Where.First, Release);
  }
  Victim->Epoch.store(Epoch, Release);
  Victim->Admits.store(Admits, Release);
  Victim->Version.store(Version + 2, Release);
  return Admits;
}

std::string TableGuard::explain(const void *Arguments) const {
  std::vector<Touch> Storage(Footprint::sizeFor(Facts));
  if (Storage.size() > MaxTouches)
    return "the kernel uses too many pointers and variables to check";
  auto [Reason, Offset] =
      examine(Facts, Variant, {Facts, Variables, Arguments, Storage.data()});
  if (!Reason)
    return {};
  return "the pointer at byte " + std::to_string(Offset) +
         " of the arguments " + Reason;
}

} // namespace hipshot
