// Column-major matrices of small whole numbers, whose sums and products are
// exact in every type, on the host and on the device.
#pragma once

#include "../cases/check.h"

#include <algorithm>
#include <complex>

inline std::string architecture() {
  hipDeviceProp_t Device;
  HIP_OK(hipGetDeviceProperties(&Device, 0));
  return Device.gcnArchName;
}

inline bool isOpenCl() { return architecture() == "spirv64"; }
inline bool isAmd() { return architecture().rfind("gfx", 0) == 0; }

/// An OpenCL device with memory of its own has none.
inline bool hasLibraries() {
  int SharesMemory = 0;
  HIP_OK(hipDeviceGetAttribute(&SharesMemory,
                               hipDeviceAttributePageableMemoryAccess, 0));
  return SharesMemory || !isOpenCl();
}

using Number = std::complex<double>;

template <class T> constexpr bool IsComplex = false;
template <class T> constexpr bool IsComplex<std::complex<T>> = true;

template <class T> T narrowed(Number Value) {
  if constexpr (IsComplex<T>)
    return T(Value);
  else
    return T(float(Value.real()));
}

template <class T> Number widened(T Value) {
  if constexpr (IsComplex<T>)
    return Value;
  else
    return double(Value);
}

/// Count matrices, with gaps after each column and between them. The test
/// changes the host's copy as the library should change the device's.
template <class T> class Matrices {
public:
  Matrices(int Rows, int Columns, int Count = 1)
      : Rows(Rows), Columns(Columns), Leading(Rows + 2),
        Stride(Leading * Columns + 3), Host(size_t(Stride) * Count),
        Device(Host.size()), Pointers(Count) {
    static unsigned Seed = 0;
    const Values Bits = sampleValues(Host.size(), ++Seed);
    for (size_t Index = 0; Index != Host.size(); ++Index)
      Host[Index] = widened(narrowed<T>(
          {int(Bits[Index] % 7) - 3.0, int(Bits[Index] / 7 % 7) - 3.0}));
    upload();
    std::vector<T *> Each;
    for (int Index = 0; Index != Count; ++Index)
      Each.push_back(Device.get() + size_t(Index) * Stride);
    Pointers.write(Each);
  }

  Number &operator()(int Row, int Column, int Index = 0) {
    return Host[size_t(Index) * Stride + size_t(Column) * Leading + Row];
  }

  void upload() {
    std::vector<T> Narrow(Host.size());
    std::transform(Host.begin(), Host.end(), Narrow.begin(), narrowed<T>);
    Device.write(Narrow);
  }

  void download() {
    const std::vector<T> Narrow = Device.read();
    std::transform(Narrow.begin(), Narrow.end(), Host.begin(), widened<T>);
  }

  /// Whether the copies agree, gaps included.
  bool agrees(double Tolerance = 0) const {
    const std::vector<T> Got = Device.read();
    return std::equal(Host.begin(), Host.end(), Got.begin(),
                      [&](Number Want, T Each) {
                        return std::abs(Want - widened(Each)) <= Tolerance;
                      });
  }

  template <class As = T> As *get() const {
    return reinterpret_cast<As *>(Device.get());
  }
  template <class As = T> As **pointers() const {
    return __builtin_bit_cast(As **, Pointers.get());
  }

  const int Rows, Columns, Leading, Stride;

private:
  std::vector<Number> Host;
  DeviceArray<T> Device;
  DeviceArray<T *> Pointers;
};
