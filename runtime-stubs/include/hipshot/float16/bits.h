// Conversions between float or double and any narrower binary format, which
// half, bfloat16 and fp8 share. Signs, infinities and NaNs are the caller's.
#pragma once

#include <hipshot/rounding_mode.h>
#include <hipshot/traits.h>

namespace __hipshot {

/// The fields of a float or a double.
template <class Type> struct Fields {
  using Bits = Select<sizeof(Type) == 4, unsigned, unsigned long long>;
  static constexpr int Width = 8 * sizeof(Type), Digits = Width == 32 ? 23 : 52;
  static constexpr int Bias = (1 << (Width - 2 - Digits)) - 1;

  __HIPSHOT_HOST_DEVICE explicit Fields(Type x)
      : Sign(bitCast<Bits>(x) >> (Width - 1)),
        Exponent(bitCast<Bits>(x) << 1 >> (Digits + 1)),
        Fraction(bitCast<Bits>(x) & ((Bits(1) << Digits) - 1)) {}

  __HIPSHOT_HOST_DEVICE bool isFinite() const { return Exponent <= 2 * Bias; }
  __HIPSHOT_HOST_DEVICE bool isNan() const { return !isFinite() && Fraction; }

  /// The exponent and fraction in the narrower format, as if its exponent had
  /// no upper bound.
  template <int NewDigits, int NewBias>
  __HIPSHOT_HOST_DEVICE unsigned roundMagnitude(Rounding Mode) const {
    Bits Significand = Fraction | Bits(Exponent != 0) << Digits;
    int Scale = Exponent + (Exponent == 0) - Bias + NewBias;
    int Dropped = Digits - NewDigits + (Scale < 1 ? 1 - Scale : 0);
    Dropped = Dropped < Digits + 2 ? Dropped : Digits + 2;
    Bits Unit = Bits(1) << Dropped;
    if (Mode == Rounding::Nearest)
      Significand += Unit / 2 - 1 + (Significand >> Dropped & 1);
    else if (roundsAway(Mode))
      Significand += Unit - 1;
    // The leading one, and any carry, add to the exponent.
    unsigned Field = Scale < 1 ? 0 : (Scale - 1) << NewDigits;
    return Field + unsigned(Significand >> Dropped);
  }

  __HIPSHOT_HOST_DEVICE bool roundsAway(Rounding Mode) const {
    return Mode == (Sign ? Rounding::Down : Rounding::Up);
  }

  unsigned Sign;
  int Exponent;
  Bits Fraction;
};

/// A float's bits for a finite magnitude, in a format whose subnormal numbers
/// are all normal in float.
template <int Digits, int Bias>
__HIPSHOT_HOST_DEVICE unsigned widenMagnitude(unsigned Magnitude) {
  return Magnitude >= 1 << Digits
             ? (Magnitude << (23 - Digits)) + ((127 - Bias) << 23)
             : bitCast<unsigned>(float(Magnitude) *
                                 (1.0f / (1 << (Bias + Digits - 1))));
}

} // namespace __hipshot
