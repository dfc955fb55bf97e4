// What the compiler computes ahead, branches around or copies in parts has the
// value that the plain code has.
// LEVELS: 3
#include "on-device.h"

template <class Part, int Count> struct Record {
  Part Parts[Count];
};

/// Assigns each record, and moves it up by a part, onto itself.
template <class Part, int Count> static void checkCopies() {
  using Copied = Record<Part, Count>;
  using Longer = Record<Part, Count + 1>;
  std::vector<Part> Start((Count + 1) * 64);
  for (size_t I = 0; I < Start.size(); ++I)
    Start[I] = static_cast<Part>(I * 0x0123456789abcdefULL);
  std::vector<Part> Assigned(Start.begin(), Start.begin() + Count * 64);
  std::vector<Part> Moved = Start;
  for (size_t I = 0; I < Moved.size(); ++I)
    Moved[I] = Start[I % (Count + 1) ? I - 1 : I];

  DeviceArray<Part> Source(Start), Target(Assigned.size());
  Part *From = Source.get(), *To = Target.get();
  checkOnDevice(1, 64, [=] __device__() {
    reinterpret_cast<Copied *>(To)[threadIdx.x] =
        reinterpret_cast<Copied *>(From)[threadIdx.x];
  });
  checkOnDevice(1, 64, [=] __device__() {
    Part *Own = reinterpret_cast<Longer *>(From)[threadIdx.x].Parts;
    __builtin_memmove(Own + 1, Own, sizeof(Copied));
  });
  expectEqual("assigned", Target.read(), Assigned);
  expectEqual("moved", Source.read(), Moved);
}

int main() {
  checkOnDevice(1, 1, [] __device__() {
    CHECK(pow(0.5, 23) == 0x1p-23 && powf(-2, 3) == -8 && exp2(10.0) == 1024);
    CHECK(isnan(log(-1.0)) && isinf(log(0.0)) && isinf(expf(1000)));
    CHECK(pow(opaque(-3.0), 2) == 9 && powf(opaque(-3.0F), 2.0F) == 9);
    CHECK(!signbit(pow(opaque(-0.0), 2)) && isnan(pow(opaque(NAN), 2)));
    CHECK(powf(opaque(-1.0F), opaque(INFINITY)) == 1);
  });
  checkOnDevice(1, 64, [] __device__() {
    double Number = opaque(threadIdx.x), Square = Number * Number;
    double Chosen = threadIdx.x % 3 ? sqrt(Square) : Number * 7 / opaque(7.0);
    CHECK(Chosen == Number);
  });
  checkCopies<unsigned char, 7>();
  checkCopies<unsigned short, 11>();
  checkCopies<unsigned, 5>();
  checkCopies<Word, 16>();
  return finish();
}
