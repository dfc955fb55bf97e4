#include "check/Wording.h"

#include "check/Regions.h"
#include "support/Demangle.h"

#include <algorithm>
#include <cstdio>
#include <sys/mman.h>
#include <unistd.h>
#include <utility>

namespace hipshot::checker {
namespace {

using std::string, std::to_string;

string inBytes(uint64_t Count) {
  return to_string(Count) + (Count == 1 ? " byte" : " bytes");
}

string inHexadecimal(uint64_t Address) {
  char Text[24];
  std::snprintf(Text, sizeof Text, "0x%lx", Address);
  return Text;
}

string coordinates(uint32_t X, uint32_t Y, uint32_t Z) {
  return "(" + to_string(X) + "," + to_string(Y) + "," + to_string(Z) + ")";
}

/// From the innermost.
std::vector<Site> callsAt(const SiteTable &Table, uint32_t Number) {
  std::vector<Site> Calls = {
      Table.Sites[Number < Table.Sites.size() ? Number : 0]};
  while (Calls.back().Caller)
    Calls.push_back(Table.Sites[Calls.back().Caller - 1]);
  return Calls;
}

string placeOf(const SiteTable &Table, const Site &Where) {
  return Table.Names[Where.File] + ":" + to_string(Where.Line) +
         (Where.Column ? ":" + to_string(Where.Column) : "");
}

/// The innermost place in the program's own code, if there is one.
string ownPlaceOf(const SiteTable &Table, uint32_t Number) {
  const std::vector<Site> Calls = callsAt(Table, Number);
  auto Own = std::ranges::find(Calls, false, &Site::IsInSystemHeader);
  return placeOf(Table, Own == Calls.end() ? Calls.front() : *Own);
}

string actionOf(Access Cause) {
  if (!Cause.has(Access::Writes))
    return "read";
  return Cause.has(Access::Atomic) ? "atomic update" : "write";
}

bool isMapped(uint64_t Address) {
  return msync(reinterpret_cast<void *>(Address - Address % getpagesize()), 1,
               MS_ASYNC) == 0;
}

class Writer {
public:
  Writer(const Report &Found, const Tables &Loaded)
      : Found(Found), Loaded(Loaded), Table(*Loaded.at(Found.Home)) {
    if (Found.Object - 1 < Table.Objects.size())
      Named = &Table.Objects[Found.Object - 1];
    else if (Found.Within && Found.Within->Base)
      Past = historyOf(*Found.Within);
  }

  string write();

private:
  string headline() const;
  string memory() const;
  string target() const;
  string position() const;
  string thread(uint32_t Index) const;
  string pointerName(Access Cause) const;
  void explain();
  void addCalls(uint32_t Number);
  void addStack(const string &Event, const CallStack &Calls);
  void addHeapSite(const string &Event, const ModuleHeader *In, uint32_t At);
  void add(const string &Line) { Text += "  " + Line + "\n"; }

  const Report &Found;
  const Tables &Loaded;
  const SiteTable &Table;
  const Object *Named = nullptr;
  std::optional<History> Past;
  string Text;
};

string Writer::memory() const {
  static constexpr const char *Spaces[] = {"global", "constant", "shared",
                                           "private", "private"};
  if (Named && Named->Space == Object::Unknown)
    return "a struct";
  if (Named)
    return Spaces[Named->Space] + string(" memory");
  return Past && Past->IsConstant ? "constant memory" : "global memory";
}

string Writer::target() const {
  const string Size = " of " + inBytes(Found.Size);
  if (Named && Named->IsMember)
    return "a member array" + Size +
           (Named->Name.empty() ? "" : " in '" + Named->Name + "'");
  if (Named && Named->Space == Object::Shared && Named->Size == 0)
    return "the dynamic shared memory '" + Named->Name + "'" + Size;
  if (Named && Named->Space == Object::Argument)
    return "the argument '" + Named->Name + "'" + Size;
  if (const string &Name = Named ? Named->Name : Past->Name; !Name.empty())
    return "the variable '" + Name + "'" + Size;
  if (Named || Past->Kind == MemoryKind::Variable)
    return "a variable" + Size;
  if (Found.Within->Shape == Region::Heap)
    return (Found.OnHeap.Allocator ? "a block of the heap" : "the heap") + Size;
  switch (Past->Kind) {
  case MemoryKind::Pinned:
    return "a pinned allocation" + Size;
  case MemoryKind::Managed:
    return "a managed allocation" + Size;
  case MemoryKind::Registered:
    return "a registered range" + Size;
  case MemoryKind::Mapped:
    return "a mapping" + Size;
  default:
    return "an allocation" + Size;
  }
}

string Writer::position() const {
  const auto Offset = static_cast<uint64_t>(Found.Offset);
  if (Found.Offset < 0)
    return "the address is " + inBytes(-Offset) + " before the start of " +
           target();
  if (Offset >= Found.Size)
    return "the address is " + inBytes(Offset - Found.Size) +
           " past the end of " + target();
  string Inside =
      "the address is at offset " + to_string(Offset) + " in " + target();
  if (Found.Bytes > Found.Size - Offset)
    Inside += ", and the access runs " +
              inBytes(Found.Bytes - (Found.Size - Offset)) + " past the end";
  return Inside;
}

string Writer::thread(uint32_t Index) const {
  const uint32_t Row = Index / Found.BlockWidth;
  return "thread " + coordinates(Index % Found.BlockWidth,
                                 Row % Found.BlockHeight,
                                 Row / Found.BlockHeight);
}

string Writer::pointerName(Access Cause) const {
  const PointerParameter &Pointer =
      Table.Kernels.at(Found.Kernel).Pointers.at(Cause.parameter() - 1);
  return (Pointer.IsRestricted ? "__restrict__ '" : "'") + Pointer.Name + "'";
}

string Writer::headline() const {
  const string What = actionOf(Found.Cause) + " of " + inBytes(Found.Bytes);
  switch (Found.What) {
  case Problem::OutOfBounds:
    return "out of bounds: " + What + " in " + memory();
  case Problem::UseAfterFree:
    return "use after free: " + What + " in " + memory();
  case Problem::NoAllocation:
    if (Found.Address < static_cast<uint64_t>(getpagesize()) << 4)
      return "null pointer: " + What;
    return (isMapped(Found.Address) ? "host memory used as device memory: "
                                    : "wild pointer: ") +
           What;
  case Problem::Misaligned:
    return "misaligned access: " + What + " in " + memory();
  case Problem::BadFree:
    return Found.OnHeap.Freer && Found.Offset == 0
               ? "double free"
               : "free of a pointer that malloc did not return";
  case Problem::Unwritten:
    return "uninitialised read: " + What + " in " + memory();
  case Problem::Race:
    return "race between waves: " + What + " in " + memory();
  case Problem::PartialBarrier:
    return "divergent barrier: only part of the block reaches it";
  case Problem::BrokenRestrict:
    return "broken __restrict__: " + What + " through " +
           pointerName(Found.Cause);
  case Problem::ReliesOnLockstep:
    return "relies on lockstep: " + What + " in " + memory();
  case Problem::ReturnedEarly:
    return "early return: only part of the block is left to reach this barrier";
  }
  return What;
}

void Writer::addCalls(uint32_t Number) {
  for (const char *Link = "  at "; const Site &Each : callsAt(Table, Number))
    add(std::exchange(Link, "  inlined at ") + placeOf(Table, Each) + " in " +
        Table.Names[Each.Function]);
}

void Writer::addStack(const string &Event, const CallStack &Calls) {
  for (string Link = Event + " at ";
       const string &Each : describeStack(Calls, Table))
    add(std::exchange(Link, "  called at ") + Each);
}

void Writer::addHeapSite(const string &Event, const ModuleHeader *In,
                         uint32_t At) {
  if (auto Module = Loaded.find(In); Module != Loaded.end())
    add(Event + " by a kernel at " + ownPlaceOf(*Module->second, At));
}

void Writer::explain() {
  const string Other = thread(Found.Other.thread());
  switch (Found.What) {
  case Problem::Misaligned:
    return add("its type needs an address that is a multiple of " +
               to_string(Found.Cause.alignmentMask() + 1));
  case Problem::Unwritten:
    return add(Named ? "no thread of the block has written there"
                     : "no kernel, copy or fill has written there");
  case Problem::Race:
    add("no barrier parts it from the " + actionOf(Found.OtherCause) + " by " +
        Other);
    return addCalls(Found.Other.site());
  case Problem::ReliesOnLockstep:
    add("CUDA would need a __syncwarp() between it and the " +
        actionOf(Found.OtherCause) + " by " + Other);
    return addCalls(Found.Other.site());
  case Problem::PartialBarrier:
    if (Found.Other.site() == 0)
      return add(Other + " went past it, and worked on");
    add(Other + " waits at another barrier");
    return addCalls(Found.Other.site());
  case Problem::ReturnedEarly:
    return add(Other + " has returned, which is valid on AMD's GPUs");
  case Problem::BrokenRestrict:
    return add("the launch also reaches those bytes through " +
               pointerName(Found.OtherCause) + ", and writes them");
  default:
    return;
  }
}

string Writer::write() {
  Text = "hipshot: " + ownPlaceOf(Table, Found.Cause.site()) +
         (isError(Found.What) ? ": error: " : ": note: ") + headline() + "\n";
  add("in kernel " + demangle(Table.Kernels.at(Found.Kernel).Name) +
      ", block " + coordinates(Found.Block[0], Found.Block[1], Found.Block[2]) +
      ", " + thread(Found.Thread));
  addCalls(Found.Cause.site());
  explain();
  if (Named || Past)
    add(position());
  else if (Found.Within)
    add("the address " + inHexadecimal(Found.Address) +
        " is in no memory that HIP has allocated or registered");
  if (Named || Past)
    if (const string &Place = Named ? Named->Place : Past->Place;
        !Place.empty())
      add("declared at " + Place);
  if (Past) {
    addStack("allocated", Past->Allocated);
    if (Found.What == Problem::UseAfterFree)
      addStack("freed", Past->Freed);
    addHeapSite("allocated", Found.OnHeap.Allocator, Found.OnHeap.AllocatedAt);
    addHeapSite("freed", Found.OnHeap.Freer, Found.OnHeap.FreedAt);
  }
  return Text;
}

} // namespace

string describe(const Report &Found, const Tables &Loaded) {
  return Writer(Found, Loaded).write();
}

string identify(const Report &Found, const Tables &Loaded) {
  const SiteTable &Table = *Loaded.at(Found.Home);
  string Place = ownPlaceOf(Table, Found.Cause.site());
  // Either of two accesses may come second.
  if (Found.What == Problem::Race || Found.What == Problem::ReliesOnLockstep) {
    const string Other = ownPlaceOf(Table, Found.Other.site());
    Place = std::min(Place, Other) + " " + std::max(Place, Other);
  }
  return to_string(static_cast<uint32_t>(Found.What)) + " " + Place;
}

} // namespace hipshot::checker
