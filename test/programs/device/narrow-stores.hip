// Part of a floating-point result is stored as bits, not converted.
#include "on-device.h"

struct __attribute__((packed)) Packed {
  char Tag;
  float Single;
  double Double;
};

struct Parts {
  Packed Unaligned;
  unsigned LowWord;
  unsigned short LowHalf;
  unsigned char LowByte, LowByteOfHalf;
};

template <class Part, class Whole> __host__ __device__ Part lowOf(Whole Value) {
  Part Low;
  __builtin_memcpy(&Low, &Value, sizeof Low);
  return Low;
}

__host__ __device__ void fill(double Seed, Parts &Out) {
  auto Single = float(Seed);
  Out.Unaligned.Single = Single * Single;
  Out.Unaligned.Double = Seed * Seed;
  Out.LowWord = lowOf<unsigned>(Seed + 2);
  Out.LowHalf = lowOf<unsigned short>(Single + 3);
  Out.LowByte = lowOf<unsigned char>(Single * 5);
  Out.LowByteOfHalf = lowOf<unsigned char>(_Float16(_Float16(Single) * 2));
}

__global__ void fillOnDevice(double Seed, Parts *Out) { fill(Seed, *Out); }

int main() {
  constexpr double Seed = 1.23456789012345;
  DeviceArray<Parts> OnDevice(1);
  fillOnDevice<<<1, 1>>>(Seed, OnDevice.get());
  Parts Got = OnDevice.read()[0], Want{};
  fill(Seed, Want);
  EXPECT(Got.Unaligned.Single == Want.Unaligned.Single);
  EXPECT(Got.Unaligned.Double == Want.Unaligned.Double);
  EXPECT(Got.LowWord == Want.LowWord);
  EXPECT(Got.LowHalf == Want.LowHalf);
  EXPECT(Got.LowByte == Want.LowByte);
  EXPECT(Got.LowByteOfHalf == Want.LowByteOfHalf);
  return finish();
}
