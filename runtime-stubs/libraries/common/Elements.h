// Values of the types that a hipDataType names.
#pragma once

#include <hip/library_types.h>

#include <complex>

namespace hipshot::libraries {

/// 0 for a type that the libraries do not take.
size_t bytesOf(hipDataType Type);
bool isComplex(hipDataType Type);
/// The type of each part of a complex type, or else Type.
hipDataType realPartOf(hipDataType Type);
/// Its cudaDataType.
int toCuda(hipDataType Type);

std::complex<double> loadElement(hipDataType Type, const void *From);
/// Rounds to the nearest value.
void storeElement(hipDataType Type, void *To, std::complex<double> Value);

} // namespace hipshot::libraries
