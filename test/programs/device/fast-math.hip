// Under -ffast-math a power is approximate, but keeps its sign and its zeros.
// FLAGS: -ffast-math
// LEVELS: 3
#include "on-device.h"

static __device__ bool isPower(float Base, float Exponent, float Want) {
  return fabsf(powf(opaque(Base), opaque(Exponent)) - Want) <=
         fabsf(Want) * 1e-5F;
}

int main() {
  checkOnDevice(1, 1, [] __device__() {
    CHECK(isPower(9, 0.5F, 3) && isPower(2, -3, 0.125F));
    CHECK(isPower(-2, 3, -8) && isPower(-2, 4, 16) && isPower(-2, -1, -0.5F));
    CHECK(isPower(0, 0, 1) && isPower(-5, 0, 1) && isPower(0, 3, 0));
    CHECK(isPower(1, 1e30F, 1) && isPower(-1, 0x1p30F, 1));
  });
  return finish();
}
