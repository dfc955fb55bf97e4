#include "abi/Profile.h"

#include <algorithm>
#include <charconv>
#include <tuple>

namespace hipshot {

static constexpr std::string_view ProfileHeading = "hipshot-profile ",
                                  HexDigits = "0123456789abcdef";

ProfileKey::ProfileKey(std::string_view Symbol, uint64_t LayoutHash)
    // Under -fgpu-rdc, a static kernel's name ends in a hash of the command.
    : Name(Symbol.substr(0, Symbol.find("_2Eintern_2E"))),
      LayoutHash(LayoutHash) {}

static void joinNeighbours(std::vector<LaunchPattern> &Patterns,
                           auto BelongTogether) {
  for (size_t At = Patterns.size() - 1; At != 0; --At) {
    if (BelongTogether(Patterns[At - 1], Patterns[At])) {
      Patterns[At - 1].intersect(Patterns[At]);
      Patterns.erase(Patterns.begin() + ptrdiff_t(At));
    }
  }
}

void KernelProfile::add(LaunchPattern Seen) {
  std::erase_if(Launches, [&](const LaunchPattern &Old) {
    bool IsSameShape = Old.allowsShape(Seen.Grid, Seen.Block) ||
                       Seen.allowsShape(Old.Grid, Old.Block);
    if (IsSameShape)
      Seen.intersect(Old);
    return IsSameShape;
  });
  Launches.push_back(std::move(Seen));
  std::ranges::sort(Launches, {}, [](const LaunchPattern &Each) {
    return std::tie(Each.Block, Each.Grid);
  });
  if (Launches.size() > MaxShapes)
    joinNeighbours(Launches,
                   [](auto &A, auto &B) { return A.Block == B.Block; });
  if (Launches.size() > MaxShapes)
    joinNeighbours(Launches, [](auto &, auto &) { return true; });
}

void KernelProfile::merge(const KernelProfile &Other) {
  TablesRefused |= Other.TablesRefused;
  for (const LaunchPattern &Seen : Other.Launches)
    add(Seen);
}

namespace {

/// FNV-1a, over lines without their ends.
struct LineChecksum {
  void add(std::string_view Line) {
    for (unsigned char Letter : Line)
      Value = (Value ^ Letter) * 0x100000001b3;
  }
  uint64_t Value = 0xcbf29ce484222325;
};

} // namespace

static std::string printHex(uint64_t Number) {
  char Digits[16];
  return {Digits, std::to_chars(Digits, std::end(Digits), Number, 16).ptr};
}

static std::string printExtents(Extents Size) {
  std::string Text;
  for (uint32_t Each : Size)
    Text += (Text.empty() ? "" : "x") + (Each ? std::to_string(Each) : "?");
  return Text;
}

static std::string printLaunches(const LaunchPattern &Seen) {
  std::string Line = " grid=" + printExtents(Seen.Grid) +
                     " block=" + printExtents(Seen.Block) + " arguments=";
  for (size_t At = 0; At != Seen.Bytes.size(); ++At)
    for (int Shift : {4, 0})
      Line += (Seen.Known[At] >> Shift & 15) == 15
                  ? HexDigits[Seen.Bytes[At] >> Shift & 15]
                  : '?';
  return Line;
}

std::string printProfile(const Profile &Kernels) {
  std::string Text =
      std::string(ProfileHeading) + std::to_string(ProfileVersion) + '\n';
  LineChecksum Sum;
  auto AddLine = [&](const std::string &Line) {
    Sum.add(Line);
    Text += Line + '\n';
  };
  for (const auto &[Key, Kernel] : Kernels) {
    const std::string Start =
        "kernel " + Key.Name + " layout=" + printHex(Key.LayoutHash);
    if (Kernel.Launches.empty())
      AddLine(Start);
    for (const LaunchPattern &Seen : Kernel.Launches)
      AddLine(Start + printLaunches(Seen) +
              (Kernel.TablesRefused ? " tables-refused" : ""));
  }
  return Text + "end " + printHex(Sum.Value) + '\n';
}

static bool skip(std::string_view &Text, std::string_view Prefix) {
  if (!Text.starts_with(Prefix))
    return false;
  Text.remove_prefix(Prefix.size());
  return true;
}

/// Takes the text up to the next Separator, and leaves that.
static std::string_view takeUntil(std::string_view &Text, char Separator) {
  std::string_view Taken = Text.substr(0, Text.find(Separator));
  Text.remove_prefix(Taken.size());
  return Taken;
}

static std::string_view takeLine(std::string_view &Text) {
  std::string_view Line = takeUntil(Text, '\n');
  skip(Text, "\n");
  skip(Line, "\xEF\xBB\xBF");
  return Line.substr(0, Line.find_last_not_of('\r') + 1);
}

static bool takeNumber(std::string_view &Text, auto &Number, int Base) {
  auto [End, Code] =
      std::from_chars(Text.data(), Text.data() + Text.size(), Number, Base);
  Text.remove_prefix(End - Text.data());
  return Code == std::errc();
}

static bool takeExtents(std::string_view &Text, Extents &Size) {
  for (uint32_t &Each : Size)
    if ((&Each != Size.data() && !skip(Text, "x")) ||
        !(skip(Text, "?") || takeNumber(Text, Each, 10)))
      return false;
  return true;
}

static bool takeArguments(std::string_view &Text, LaunchPattern &Seen) {
  std::string_view Digits = takeUntil(Text, ' ');
  Seen.Bytes = Seen.Known = std::string(Digits.size() / 2, 0);
  if (Digits.size() % 2 != 0)
    return false;
  for (size_t At = 0; At != Digits.size(); ++At) {
    if (Digits[At] == '?')
      continue;
    size_t Digit = HexDigits.find(Digits[At]);
    if (Digit == HexDigits.npos)
      return false;
    int Shift = At % 2 ? 0 : 4;
    Seen.Bytes[At / 2] |= char(Digit << Shift);
    Seen.Known[At / 2] |= char(15 << Shift);
  }
  return true;
}

static bool parseKernel(std::string_view Line, Profile &Kernels) {
  if (!skip(Line, "kernel "))
    return false;
  ProfileKey Key(takeUntil(Line, ' '), 0);
  if (!skip(Line, " layout=") || !takeNumber(Line, Key.LayoutHash, 16))
    return false;
  KernelProfile Kernel;
  if (skip(Line, " grid=")) {
    LaunchPattern &Seen = Kernel.Launches.emplace_back();
    if (!takeExtents(Line, Seen.Grid) || !skip(Line, " block=") ||
        !takeExtents(Line, Seen.Block) || !skip(Line, " arguments=") ||
        !takeArguments(Line, Seen))
      return false;
    Kernel.TablesRefused = skip(Line, " tables-refused");
  }
  Kernels[Key].merge(Kernel);
  return Line.empty();
}

/// From a heading to its checksum.
static ProfileFault takeProfile(std::string_view &Text, Profile &Kernels) {
  std::string_view Line = takeLine(Text);
  uint32_t Version = 0;
  if (!skip(Line, ProfileHeading))
    return ProfileFault::Foreign;
  if (!takeNumber(Line, Version, 10) || Version == 0 || !Line.empty())
    return ProfileFault::Damaged;
  if (Version > ProfileVersion)
    return ProfileFault::TooNew;
  LineChecksum Sum;
  for (Line = takeLine(Text); !skip(Line, "end "); Line = takeLine(Text)) {
    if (!parseKernel(Line, Kernels))
      return ProfileFault::Damaged;
    Sum.add(Line);
  }
  return Line == printHex(Sum.Value) ? ProfileFault::None
                                     : ProfileFault::Damaged;
}

ProfileFault parseProfile(std::string_view Text, Profile &Kernels) {
  Profile Merged = Kernels;
  ProfileFault Fault = takeProfile(Text, Merged);
  while (Fault == ProfileFault::None &&
         Text.find_first_not_of("\r\n") != Text.npos)
    if (Fault = takeProfile(Text, Merged); Fault == ProfileFault::Foreign)
      Fault = ProfileFault::Damaged;
  if (Fault == ProfileFault::None)
    Kernels = std::move(Merged);
  return Fault;
}

const char *describe(ProfileFault Fault) {
  switch (Fault) {
  case ProfileFault::None:
    return "is sound";
  case ProfileFault::Foreign:
    return "was not written by Hipshot";
  case ProfileFault::TooNew:
    return "was written by a newer Hipshot";
  case ProfileFault::Damaged:
    return "is truncated or damaged";
  }
  __builtin_unreachable();
}

} // namespace hipshot
