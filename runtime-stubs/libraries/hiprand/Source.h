// A generator's raw bits, dealt out in the order in which rocRAND's kernels use
// them under their default ordering. Not thread-safe.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

namespace hipshot::libraries::rng {

/// What a source's words mean, and so how they become a distribution's values.
enum class Flavour {
  /// Any 32 bits.
  Plain,
  /// A residue of MRG32k3a.
  Residue,
  /// A coordinate of a point, as one word, or as two with the low one first.
  Quasi32,
  Quasi64
};

/// Each draw turns Words words into Width values.
struct Request {
  size_t Words, Width;
  size_t Count;
  /// The output's address, in elements. rocRAND writes aligned vectors, so the
  /// order depends on it.
  size_t Place;
};

/// Takes the words of the draws that give Count values, from value First on.
using Sink = std::function<void(size_t First, size_t Count, const uint32_t *)>;

struct Start {
  uint64_t Seed = 0, Offset = 0;
  unsigned Dimensions = 1;
};

class Source {
public:
  virtual ~Source() = default;
  /// Gives every value to Take once, a bounded number at a time.
  virtual void deal(const Request &Wanted, const Sink &Take) = 0;
};

std::unique_ptr<Source> startXorwow(const Start &From);
std::unique_ptr<Source> startMrg32k3a(const Start &From);
std::unique_ptr<Source> startPhilox(const Start &From);
/// Null if the runtime does not start.
std::unique_ptr<Source> startMtgp32(const Start &From);

/// The direction vectors of 32 or 64 bits, which are not in rocRAND's headers.
/// NVIDIA's library has the same ones. Gives null, and says why, elsewhere.
void *findSobolVectors(bool IsWide);
inline constexpr unsigned MostDimensions = 20000;
/// The vectors must have been found.
std::unique_ptr<Source> startSobol32(const Start &From);
std::unique_ptr<Source> startSobol64(const Start &From);

} // namespace hipshot::libraries::rng
