// Memory through which SPIR-V kernels print, fail and allocate. The OpenCL
// backend keeps one of each per device, and stores its address in the segment
// of each module that has the symbol. Device code includes this header too.
#pragma once

#include <stdint.h>

namespace hipshot {

inline constexpr char ReportsSymbol[] = "__hipshot_reports";
inline constexpr char HeapSymbol[] = "__hipshot_heap";

/// The most values that one printf takes after its format.
inline constexpr unsigned MaxPrintArguments = 63;

enum class Fault : uint32_t { None, Trap, Assertion, StackOverflow };

/// A kernel that recurses has a private array of UnsizedStackWords 64-bit
/// words, and reads its true size in bytes from a specialisation constant. The
/// backend sets both, to no less than that constant's default.
inline constexpr uint32_t UnsizedStackWords = 0x0ff57ac0, StackSpecId = 0x57ac;
/// A block of 1,024 then takes half of the stack that a CPU driver gives it.
inline constexpr uint32_t MostStackBytes = 128 << 10;

/// One printf call is these words, then a word for the format and for each
/// argument, then the text of each string among them, each ending in a zero.
enum MessageWord {
  /// Written last: the complement of the message's position in the ring.
  StampWord,
  /// The length of the whole message, in words.
  LengthWord,
  ValueCountWord,
  /// Bit N is set if value N is a string.
  StringMaskWord,
  /// Not 0 if the message reports a failure.
  IsErrorWord,
  MessageHeaderWords
};

/// Followed by a ring of Capacity words. Positions count words from the start
/// of the program, and never wrap.
struct ReportBuffer {
  uint64_t Capacity;
  /// Kernels reserve words at Head, and the host reads them at Tail.
  uint64_t Head, Tail;
  /// The messages for which there was no room.
  uint32_t Dropped;
  Fault Failure;
};

/// Followed by Capacity bytes, which are handed out in powers of two.
struct alignas(16) DeviceHeap {
  uint64_t Capacity;
  uint64_t Used;
  /// By log2 of the size. The low half is an offset in units of 16 bytes, and
  /// the high half counts changes.
  uint64_t FreeLists[36];
};

/// One conversion specification of a format, such as "%-*lld".
struct Conversion {
  const char *End;
  /// 0 if the format ends first.
  char Letter;
  /// How many widths and precisions come from arguments.
  unsigned Stars;
};

/// Start is just after a percent sign.
constexpr Conversion parseConversion(const char *Start) {
  for (unsigned Stars = 0;; ++Start) {
    char C = *Start;
    Stars += C == '*';
    bool IsLength = C == 'h' || C == 'l' || C == 'L' || C == 'j' || C == 'z' ||
                    C == 't' || C == 'q';
    if (C == 0 || C == '%' || (C >= 'A' && !IsLength))
      return {Start + (C != 0), C, Stars};
  }
}

/// The value of StringMaskWord for a call with this format.
constexpr uint64_t findStrings(const char *Format) {
  uint64_t Mask = 1;
  for (unsigned Value = 0; *Format;) {
    if (*Format++ != '%')
      continue;
    Conversion Next = parseConversion(Format);
    Format = Next.End;
    Value += Next.Letter == '%' ? 0 : Next.Stars + 1;
    if (Next.Letter == 's' && Value <= MaxPrintArguments)
      Mask |= uint64_t{1} << Value;
  }
  return Mask;
}

} // namespace hipshot
