// What the libraries share: knowing the device, and opening and calling the
// library that serves it. Thread-safe.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <span>
#include <string>
#include <tuple>
#include <type_traits>

/// Defines a declared C function as the instance of a template that has its
/// type. An ifunc gives the instance that name.
#define HIPSHOT_DEFINE_AS(Symbol, Template)                                    \
  extern "C" decltype(Symbol) *resolve##Symbol() { return Template; }          \
  extern "C" decltype(Symbol) Symbol __attribute__((ifunc("resolv"             \
                                                          "e" #Symbol)));

namespace hipshot::libraries {

/// Cpu is a device whose memory is the host's. Other has no library.
enum class Platform { None, Amd, Nvidia, Cpu, Other };

/// That of the process's devices.
Platform platform();

/// Prints a line to standard error, unless it was printed before.
void sayOnce(const std::string &Line);
void sayUnsupported(const std::string &Routine);
void sayNoDevice(const std::string &Library);

/// A pointer, an integer or an enumerator, as a register holds it.
using Word = intptr_t;

template <class T> Word toWord(T Value) {
  if constexpr (std::is_pointer_v<T>)
    return reinterpret_cast<Word>(Value);
  else
    return static_cast<Word>(Value);
}

template <class T = void> T *toPointer(Word Value) {
  return reinterpret_cast<T *>(Value); // NOLINT(performance-no-int-to-ptr)
}

inline constexpr size_t MaxWords = 24;

/// Calls a C function whose parameters are all words. The ABI lets it ignore
/// the further ones that it is given.
template <class Result = int>
Result callWith(void *Function, std::span<const Word> Arguments) {
  assert(Arguments.size() <= MaxWords);
  std::array<Word, MaxWords> Padded = {};
  std::copy(Arguments.begin(), Arguments.end(), Padded.begin());
  return std::apply(
      [&](auto... Each) {
        return reinterpret_cast<Result (*)(decltype(Each)...)>(Function)(
            Each...);
      },
      Padded);
}

template <class... Types> int call(void *Function, Types... Arguments) {
  return callWith(Function,
                  std::array<Word, sizeof...(Types)>{toWord(Arguments)...});
}

/// Calls a function with exactly these parameters, or gives Missing for null.
template <class Status, class... Types>
Status callOr(Status Missing, void *Function, Types... Arguments) {
  return Function
             ? reinterpret_cast<Status (*)(Types...)>(Function)(Arguments...)
             : Missing;
}

/// The library that serves the platform. It stays open.
class VendorLibrary {
public:
  /// Tries each version of libName.so, where the platform's are installed and
  /// where the loader looks. If none opens, it says so, with the remedy.
  /// That names Product, if the vendor's toolkit does not hold the library.
  VendorLibrary(const std::string &Name, std::initializer_list<int> Versions,
                const std::string &Product = "");

  explicit operator bool() const { return Handle; }
  /// Null if the library, or the function, is missing.
  void *find(const std::string &Function) const;
  /// The same, but it says that a missing function is not supported.
  void *require(const std::string &Function) const;

private:
  void *Handle = nullptr;
};

} // namespace hipshot::libraries
