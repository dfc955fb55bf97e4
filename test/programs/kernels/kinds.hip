// Kernels declared in unusual places, and arguments of unusual types, all reach
// the device intact.
#include "../cases/check.h"

#include <array>
#include <tuple>

struct Holder {
  static __global__ void member(Word *Out, int Value) { echo(Out, Value); }
  friend __global__ void befriended(Word *Out, Holder Self) {
    echo(Out, Self.Value);
  }
  int Value;
};
__global__ void befriended(Word *Out, Holder Self);

template <class T> struct Generic {
  static __global__ void member(Word *Out, T Value) { echo(Out, Value); }
};

template <class T> __global__ void special(Word *Out, T) { echo(Out, 0); }
template <> __global__ void special(Word *Out, char Value) { echo(Out, Value); }

__global__ void definedLater(Word *Out, short Value);

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" __global__ void größe(Word *Out) { echo(Out, 9); }

struct Empty {};
struct Base {
  char Tag;
};
struct Other {
  double Weight;
};
struct Derived : Empty, Base, Other {
  [[no_unique_address]] Empty Nothing;
  short Last;
};
struct __attribute__((packed)) Unaligned {
  char Tag;
  const int *Pointer;
};
struct __attribute__((packed)) PackedInt {
  int Value;
};
struct alignas(256) Page {
  int Value;
};
struct NoBytes {
  int None[0];
};
using Lanes = float __attribute__((ext_vector_type(3)));

__global__ void inherited(Word *Out, Derived D, std::tuple<char, Word> Pair,
                          std::array<Base, 3> Tags) {
  echo(Out, D.Tag, D.Weight, D.Last, std::get<0>(Pair), std::get<1>(Pair),
       Tags[2].Tag);
}

__global__ void unaligned(char First, PackedInt Number, Unaligned U,
                          Word *Out) {
  echo(Out, First, Number.Value, *U.Pointer);
}

__global__ void exotic(Word *Out, char First, Page P, Lanes L,
                       short Derived::*Member, Derived D, std::nullptr_t,
                       _Float16 Half, char Last) {
  echo(Out, First, P.Value, float(L.z), D.*Member, float(Half), Last);
}

__global__ void noBytes(Word *Out, char First, NoBytes, char Last) {
  echo(Out, First, Last);
}

__global__ void reference(Word &Out, const int &Value) { Out = Value; }

static void checkDeclarations() {
  expectEcho("member", [](Word *Out) { Holder::member<<<1, 1>>>(Out, 1); }, 1);
  expectEcho(
      "friend", [](Word *Out) { befriended<<<1, 1>>>(Out, Holder{2}); }, 2);
  expectEcho(
      "member of a template",
      [](Word *Out) { Generic<float>::member<<<1, 1>>>(Out, 3.f); }, 3.f);
  expectEcho(
      "specialisation", [](Word *Out) { special<<<1, 1>>>(Out, 'x'); }, 'x');
  expectEcho(
      "defined later", [](Word *Out) { definedLater<<<1, 1>>>(Out, 5); }, 5);
  expectEcho("accents", [](Word *Out) { größe<<<1, 1>>>(Out); }, 9);
}

static void checkTypes() {
  Derived D{};
  D.Tag = 't', D.Weight = 0.5, D.Last = -4;
  DeviceArray<int> Number(std::vector<int>{77});
  expectEcho(
      "bases and library types",
      [&](Word *Out) {
        inherited<<<1, 1>>>(Out, D, {'p', Word(1) << 50},
                            {{{'a'}, {'b'}, {'c'}}});
      },
      't', 0.5, -4, 'p', Word(1) << 50, 'c');
  expectEcho(
      "packed",
      [&](Word *Out) {
        unaligned<<<1, 1>>>('f', {-6}, {'u', Number.get()}, Out);
      },
      'f', -6, 77);
  expectEcho(
      "exotic",
      [&](Word *Out) {
        exotic<<<1, 1>>>(Out, 'f', {8}, Lanes{1, 2, 3}, &Derived::Last, D,
                         nullptr, 1.5, 'l');
      },
      'f', 8, 3.f, -4, 1.5f, 'l');
  expectEcho(
      "no bytes", [](Word *Out) { noBytes<<<1, 1>>>(Out, 'f', {}, 'l'); }, 'f',
      'l');
  expectEcho(
      "references",
      [&](Word *Out) { reference<<<1, 1>>>(*Out, *Number.get()); }, 77);
}

int main() {
  checkDeclarations();
  checkTypes();
  return finish();
}

__global__ void definedLater(Word *Out, short Value) { echo(Out, Value); }
