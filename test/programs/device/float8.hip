// Every fp8 value, and each boundary between two, converts as the formats'
// definitions say, on the host and on the device.
// LEVELS: 3
#include "on-device.h"

#include <hip/hip_fp8.h>

#include <cmath>

/// A format as its specification gives it.
struct Definition {
  int digits, bias, largest;
  bool fnuz;

  /// Past the largest, this goes on as if there were no limit.
  double magnitude(int bits) const {
    int exponent = bits >> digits, fraction = bits % (1 << digits);
    return std::ldexp(exponent ? (1 << digits) + fraction : 2 * fraction,
                      exponent - bias - digits);
  }
  double value(int bits) const {
    int size = bits & 0x7F;
    bool infinite = !fnuz && digits == 2 && size == 0x7C;
    if (fnuz ? bits == 0x80 : size > largest && !infinite)
      return NAN;
    return (bits & 0x80 ? -1 : 1) * (infinite ? INFINITY : magnitude(size));
  }
  unsigned nearest(double x, bool saturate) const {
    if (std::isnan(x) || (fnuz && std::isinf(x)))
      return fnuz ? 0x80 : 0x7F;
    int size = 0;
    for (; size < largest + !saturate; ++size) {
      double middle = (magnitude(size) + magnitude(size + 1)) / 2;
      if (std::abs(x) < middle || (std::abs(x) == middle && size % 2 == 0))
        break;
    }
    return size | (std::signbit(x) && (size || !fnuz)) << 7;
  }
};

/// Runs convert on both sides, and compares each result with want's.
template <class In, class Convert, class Want>
void compare(const std::string &what, const std::vector<In> &inputs,
             Convert convert, Want want) {
  std::vector<Word> onHost, wanted;
  for (In x : inputs) {
    onHost.push_back(convert(x));
    wanted.push_back(want(x));
  }
  expectEqual(what + " on the host", onHost, wanted);
  expectEqual(what, mapOnDevice<Word>(inputs, convert), wanted);
}

template <class... T> __host__ __device__ Word bytes(T... values) {
  Word all = 0;
  ((all = all << 8 | (values & 0xFF)), ...);
  return all;
}

__host__ __device__ Word bitsOf(float x) { return x != x ? 1 : toWord(x); }

template <class Integer> Word clamped(double x) {
  using Limits = std::numeric_limits<Integer>;
  return std::isnan(x)
             ? 0
             : Integer(std::clamp<double>(x, Limits::min(), Limits::max()));
}

template <class One, class Two, class Four>
void check(const std::string &name, Definition format) {
  static_assert(sizeof(One) == 1 && alignof(Two) == 2 && alignof(Four) == 4);
  static_assert(std::is_trivial_v<One> && std::is_standard_layout_v<Four>);
  constexpr __hip_fp8_interpretation_t kind = One::__default_interpret;

  std::vector<One> all(256);
  std::vector<double> edges = {1e-310, 1e-40, 1e300, INFINITY};
  for (int bits = 0; bits < 256; ++bits)
    all[bits].__x = bits;
  for (int size = 0; size <= format.largest + 1; ++size) {
    double middle = (format.magnitude(size) + format.magnitude(size + 1)) / 2;
    edges.push_back(format.magnitude(size));
    for (double step : {0.0, 0x1p-7, -0x1p-7, 0x1p-23, -0x1p-23, 0x1p-52})
      edges.push_back(middle * (1 + step));
  }
  for (size_t index = edges.size(); index-- > 0;)
    edges.push_back(-edges[index]);

  compare(
      name + " widened", all,
      [] __host__ __device__(One x) {
        Four four;
        four.__x = x.__x << 24;
        Two two;
        two.__x = x.__x << 8;
        Word bits = bitsOf(x);
        for (float other :
             {float(double(x)), float(__half(x)), float(__hip_bfloat16(x)),
              float2(two).y, float(__half2(two).y), float4(four).w,
              float(__half(__hip_cvt_fp8_to_halfraw(x.__x, kind)))})
          bits = bitsOf(other) == bits ? bits : 2;
        return bits;
      },
      [&](One x) { return bitsOf(format.value(x.__x)); });
  compare(
      name + " to integers", all,
      [] __host__ __device__(One x) {
        return Word(int(x)) << 32 |
               bytes(bool(x), char(x), uint8_t(x), unsigned(x) >> 8);
      },
      [&](One x) {
        double y = format.value(x.__x);
        return clamped<int>(y) << 32 |
               bytes(y != 0, clamped<char>(y), clamped<uint8_t>(y),
                     clamped<unsigned>(y) >> 8);
      });

  compare(
      name + " from double", edges,
      [] __host__ __device__(double x) {
        return bytes(One(x).__x, __hip_cvt_double_to_fp8(x, __HIP_NOSAT, kind),
                     Two(double2(1, x)).__x >> 8,
                     Four(double4(1, 1, x, 1)).__x >> 16);
      },
      [&](double x) {
        unsigned near = format.nearest(x, true);
        return bytes(near, format.nearest(x, false), near, near);
      });
  edges.push_back(-NAN);
  compare(
      name + " from the others", edges,
      [] __host__ __device__(float x) {
        __half2 halves(1, x);
        __hip_bfloat162 brains(x, 1);
        return bytes(
            One(x).__x, Four(float4(1, 1, 1, x)).__x >> 24,
            __hip_cvt_float2_to_fp8x2({1, x}, __HIP_NOSAT, kind) >> 8,
            One(halves.y).__x, Four(halves, __half2(1, 1)).__x >> 8,
            Two(brains).__x,
            __hip_cvt_bfloat16raw_to_fp8(brains.x, __HIP_SATFINITE, kind),
            One(int(fminf(fabsf(x), 1e6f))).__x);
      },
      [&](float x) {
        auto near = [&](float y) { return format.nearest(y, true); };
        return bytes(near(x), near(x), format.nearest(x, false),
                     near(__half(x)), near(__half(x)), near(__hip_bfloat16(x)),
                     near(__hip_bfloat16(x)), near(int(fminf(fabsf(x), 1e6f))));
      });
}

#define CHECK_FORMAT(name, ...)                                                \
  check<__hip_fp8_##name, __hip_fp8x2_##name, __hip_fp8x4_##name>(             \
      #name, {__VA_ARGS__})

int main() {
  CHECK_FORMAT(e4m3, 3, 7, 0x7E, false);
  CHECK_FORMAT(e5m2, 2, 15, 0x7B, false);
  CHECK_FORMAT(e4m3_fnuz, 3, 8, 0x7F, true);
  CHECK_FORMAT(e5m2_fnuz, 2, 16, 0x7F, true);
  EXPECT(float(__hip_fp8_e4m3(1e9)) == 448);
  EXPECT(float(__hip_fp8_e4m3_fnuz(1e9)) == 240);
  EXPECT(float(__hip_fp8_e5m2(__hip_fp8_e5m2_fnuz(1e9))) == 57344);
  return finish();
}
