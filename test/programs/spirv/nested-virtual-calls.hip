// A virtual function may call the same virtual function of another object, and
// destructors and member pointers go through vtables as well.
#include "../cases/check.h"

struct Counted {
  unsigned *Destroyed;
  __device__ explicit Counted(unsigned *Destroyed) : Destroyed(Destroyed) {}
  __device__ virtual ~Counted() { ++*Destroyed; }
};

struct Term {
  __device__ virtual unsigned value(unsigned X) const = 0;
  __device__ virtual unsigned twice(unsigned X) const { return 2 * value(X); }
};

struct Scaled : Term {
  unsigned Factor;
  __device__ explicit Scaled(unsigned Factor) : Factor(Factor) {}
  __device__ unsigned value(unsigned X) const override { return Factor * X; }
};

struct Sum : Counted, virtual Term {
  const Term *Parts[2];
  __device__ Sum(const Term *Left, const Term *Right, unsigned *Destroyed)
      : Counted(Destroyed), Parts{Left, Right} {}
  __device__ unsigned value(unsigned X) const override {
    unsigned Total = 0;
#pragma nounroll
    for (const Term *Part : Parts)
      Total += Part->value(X);
    return Total;
  }
};

__global__ void evaluate(Word *Out, bool Deep) {
  unsigned Destroyed = 0, Value, Twice;
  {
    Scaled Two(2), Three(3);
    Sum Five(&Two, &Three, &Destroyed), Eight(&Five, &Three, &Destroyed);
    const Term *Chosen = Deep ? static_cast<Term *>(&Eight) : &Two;
    Value = Chosen->value(10);
    Twice = (Chosen->*(Deep ? &Term::twice : &Term::value))(1);
  }
  echo(Out, Value, Twice, Destroyed);
}

int main() {
  expectEcho(
      "flat", [](Word *Out) { evaluate<<<1, 1>>>(Out, false); }, 20, 2, 2);
  expectEcho(
      "nested", [](Word *Out) { evaluate<<<1, 1>>>(Out, true); }, 80, 16, 2);
  return finish();
}
