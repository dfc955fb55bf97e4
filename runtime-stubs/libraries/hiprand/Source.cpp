#include "libraries/hiprand/Source.h"

#include "libraries/common/Platform.h"

#include <rocrand/rocrand_kernel.h>
#include <rocrand/rocrand_mtgp32_11213.h>

#include <cstring>
#include <vector>

namespace hipshot::libraries::rng {
namespace {

constexpr size_t DrawsAtOnce = size_t{1} << 18;

/// An output as aligned vectors, with some values before and after them.
struct Parts {
  Parts(const Request &Wanted, size_t Width)
      : Head(std::min(Wanted.Count, (Width - Wanted.Place % Width) % Width)),
        Vectors((Wanted.Count - Head) / Width),
        Tail((Wanted.Count - Head) % Width) {}

  size_t Head, Vectors, Tail;
};

size_t drawsFor(size_t Count, const Request &Wanted) {
  return (Count + Wanted.Width - 1) / Wanted.Width;
}

/// Deals Count values from First on. Fill writes the words of each draw in
/// turn.
template <class Function>
void dealRun(const Request &Wanted, const Sink &Take, size_t First,
             size_t Count, Function Fill) {
  std::vector<uint32_t> Words;
  for (size_t Done = 0; Done != Count;) {
    const size_t Now = std::min(Count - Done, DrawsAtOnce * Wanted.Width);
    Words.resize(drawsFor(Now, Wanted) * Wanted.Words);
    for (size_t Next = 0; Next != Words.size(); Next += Wanted.Words)
      Fill(std::span(Words).subspan(Next, Wanted.Words));
    Take(First + Done, Now, Words.data());
    Done += Now;
  }
}

/// Many subsequences take turns at a draw.
template <class Engine> class Interleaved final : public Source {
public:
  explicit Interleaved(const Start &From)
      : Next(From.Seed, 0, From.Offset / EngineCount),
        FirstTurn(From.Offset % EngineCount), Turn(FirstTurn) {}

  void deal(const Request &Wanted, const Sink &Take) override {
    const Parts Cut(Wanted, Wanted.Width);
    size_t Own = Turn;
    auto Draw = [&](std::span<uint32_t> Words) {
      std::ranges::generate(Words, std::ref(engine(Own % EngineCount)));
    };
    dealRun(Wanted, Take, Cut.Head, Cut.Vectors * Wanted.Width,
            [&](auto Words) { Draw(Words), ++Own; });
    dealRun(Wanted, Take, 0, Cut.Head, Draw);
    dealRun(Wanted, Take, Wanted.Count - Cut.Tail, Cut.Tail, Draw);
    Turn = (Turn + drawsFor(Wanted.Count, Wanted)) % EngineCount;
  }

private:
  /// The threads that rocRAND launches.
  static constexpr size_t EngineCount = 131072;

  Engine &engine(size_t Index) {
    while (Engines.size() <= Index) {
      Engines.push_back(Next);
      if (Engines.size() <= FirstTurn)
        Engines.back()();
      Next.discard_subsequence(1);
    }
    return Engines[Index];
  }

  /// They are started when first needed.
  std::vector<Engine> Engines;
  Engine Next;
  size_t FirstTurn, Turn;
};

/// One sequence, in vectors of four words.
class Philox final : public Source {
public:
  explicit Philox(const Start &From) : Engine(From.Seed, 0, From.Offset) {}

  void deal(const Request &Wanted, const Sink &Take) override {
    constexpr size_t Threads = 262144;
    const size_t Width = 4 / Wanted.Words * Wanted.Width;
    const Parts Cut(Wanted, Width);
    auto DealFrom = [&](size_t Word, size_t First, size_t End) {
      rocrand_state_philox4x32_10 Own = Engine;
      Own.discard(Word);
      End = std::min(End, Wanted.Count);
      dealRun(Wanted, Take, First, End - std::min(First, End),
              [&](auto Words) { std::ranges::generate(Words, std::ref(Own)); });
    };
    DealFrom(0, 0, Cut.Head);
    // The first thread goes on after the head's words. The others skip one word
    // for each of its values.
    for (size_t Vector = 0; Vector <= Cut.Vectors; Vector += Threads) {
      const size_t First = Cut.Head + Vector * Width;
      DealFrom(4 * Vector + drawsFor(Cut.Head, Wanted) * Wanted.Words, First,
               First + Width);
      DealFrom(4 * (Vector + 1) + Cut.Head, First + Width,
               First + Threads * Width);
    }
    Engine.discard(drawsFor(Wanted.Count, Wanted) * Wanted.Words);
  }

private:
  rocrand_state_philox4x32_10 Engine;
};

/// Engines take turns at a round of many draws. Each call begins with the
/// first.
class Mtgp32 final : public Source {
public:
  /// rocRAND's function copies the states with the runtime, which may fail.
  bool start(uint64_t Seed) {
    Engines.resize(mtgpdc_params_11213_num);
    return rocrand_make_state_mtgp32(Engines.data(), mtgp32dc_params_fast_11213,
                                     int(Engines.size()),
                                     Seed) == ROCRAND_STATUS_SUCCESS;
  }

  void deal(const Request &Wanted, const Sink &Take) override {
    const Parts Cut(Wanted, Wanted.Width);
    size_t Turn = 0, Lane = 0;
    auto Read = [&](std::span<uint32_t> Words) {
      for (size_t Word = 0; Word != Words.size(); ++Word)
        Words[Word] = Round[Word * Lanes + Lane];
    };
    dealRun(Wanted, Take, Cut.Head, Cut.Vectors * Wanted.Width,
            [&](auto Words) {
              if (Lane == 0)
                playRound(Engines[Turn++ % Engines.size()], Wanted.Words);
              Read(Words);
              Lane = (Lane + 1) % Lanes;
            });
    if (Cut.Head + Cut.Tail == 0)
      return;
    // Every engine plays a further round, and the next in turn serves the ends.
    for (size_t Later = 1; Later <= Engines.size(); ++Later)
      playRound(Engines[(Turn + Later) % Engines.size()], Wanted.Words);
    Lane = 0;
    dealRun(Wanted, Take, 0, Cut.Head, Read);
    Lane = 1;
    dealRun(Wanted, Take, Wanted.Count - Cut.Tail, Cut.Tail, Read);
  }

private:
  static constexpr size_t Lanes = 256;

  /// The header's own steps only on a device.
  struct Engine : rocrand_state_mtgp32 {
    uint32_t step() {
      const uint32_t Word = next_thread(0);
      m_state.offset = (m_state.offset + 1) & MTGP_MASK;
      return Word;
    }
  };
  static_assert(sizeof(Engine) == sizeof(rocrand_state_mtgp32));

  void playRound(Engine &Player, size_t Words) {
    Round.resize(Words * Lanes);
    std::ranges::generate(Round, [&] { return Player.step(); });
  }

  std::vector<Engine> Engines;
  std::vector<uint32_t> Round;
};

/// All the points' first coordinates, then their second, and so on.
template <class Engine, class Bits> class Sobol final : public Source {
public:
  explicit Sobol(const Start &From)
      : Dimensions(From.Dimensions), Position(unsigned(From.Offset)) {}

  void deal(const Request &Wanted, const Sink &Take) override {
    const auto *Vectors =
        static_cast<const Bits *>(findSobolVectors(sizeof(Bits) == 8));
    const size_t Points = Wanted.Count / Dimensions;
    for (size_t Axis = 0; Axis != Dimensions; ++Axis) {
      Engine Own(Vectors + Axis * 8 * sizeof(Bits), Position);
      dealRun(Wanted, Take, Axis * Points, Points, [&](auto Words) {
        const Bits Value = Own();
        std::memcpy(Words.data(), &Value, sizeof Value);
      });
    }
    Position += Points;
  }

private:
  unsigned Dimensions, Position;
};

} // namespace

std::unique_ptr<Source> startXorwow(const Start &From) {
  return std::make_unique<Interleaved<rocrand_state_xorwow>>(From);
}

std::unique_ptr<Source> startMrg32k3a(const Start &From) {
  // The engine takes a seed of 0 for its default.
  return std::make_unique<Interleaved<rocrand_state_mrg32k3a>>(From);
}

std::unique_ptr<Source> startPhilox(const Start &From) {
  return std::make_unique<Philox>(From);
}

std::unique_ptr<Source> startMtgp32(const Start &From) {
  auto Made = std::make_unique<Mtgp32>();
  return Made->start(From.Seed) ? std::move(Made) : nullptr;
}

void *findSobolVectors(bool IsWide) {
  if (platform() != Platform::Nvidia) {
    sayUnsupported("hipRAND's Sobol generator");
    return nullptr;
  }
  static const VendorLibrary Curand("curand", {10});
  // cuRAND's numbers for the sets of Joe and Kuo.
  const int Set = IsWide ? 103 : 101;
  void *Find = Curand.find(IsWide ? "curandGetDirectionVectors64"
                                  : "curandGetDirectionVectors32"),
       *Vectors = nullptr;
  return Find && call(Find, &Vectors, Set) == 0 ? Vectors : nullptr;
}

std::unique_ptr<Source> startSobol32(const Start &From) {
  return std::make_unique<
      Sobol<rocrand_device::sobol32_engine<false>, unsigned>>(From);
}

std::unique_ptr<Source> startSobol64(const Start &From) {
  return std::make_unique<
      Sobol<rocrand_device::sobol64_engine<false>, unsigned long long>>(From);
}

} // namespace hipshot::libraries::rng
