// What every call to the test double goes through.
//
// FAKE_CUDA_FAIL=FUNCTION:CODE[:N] makes that function fail: at its Nth call
// since the variable took that value, or else at every call. A test may set it
// as it runs. A kernel's fault (700, 710, 719) stays until the context is
// reset.
#include "Fake.h"

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <sstream>

namespace hipshot::cuda::fake {

static std::mutex Mutex;
static auto &Objects = *new std::vector<Object *>;

Object::Object() { Objects.push_back(this); }

void destroyObjectsOf(ContextHandle Owner) {
  for (Object *Each : Objects)
    Each->Destroyed |= Each->Owner == Owner;
}

void record(const char *Format, ...) {
  std::va_list Arguments;
  va_start(Arguments, Format);
  ContextHandle Context = currentOrNull();
  flockfile(stdout);
  std::printf("fake[%c]: ", Context ? '0' + Context->Device : '-');
  std::vprintf(Format, Arguments);
  std::puts("");
  funlockfile(stdout);
  va_end(Arguments);
}

void runUnlocked(void (*Function)(void *), void *Data) {
  Mutex.unlock();
  Function(Data);
  Mutex.lock();
}

static void failIfAsked(const char *Name) {
  static auto &Request = *new std::string;
  static int Calls = 0;
  const char *Value = std::getenv("FAKE_CUDA_FAIL");
  if (Request != (Value ? Value : ""))
    Request = Value ? Value : "", Calls = 0;
  if (Request.empty() || !Request.starts_with(Name + std::string(":")))
    return;

  Result Code = 0;
  int Nth = 0;
  char Colon = 0;
  std::istringstream(Request.substr(std::strlen(Name) + 1)) >> Code >> Colon >>
      Nth;
  if (Nth != 0 && ++Calls != Nth)
    return;
  if (Code == IllegalAddress || Code == Assert || Code == LaunchFailed)
    current().Fault = Code;
  throw Refusal{Code, "FAKE_CUDA_FAIL asks for it"};
}

template <class T> static void checkHandle(T Argument) {
  if constexpr (std::is_convertible_v<T, Object *>)
    require(!Argument || !Argument->Destroyed, InvalidHandle,
            "a handle was destroyed");
}

template <const char *Name, auto Function> struct Entry;

template <const char *Name, class... Types, void (*Function)(Types...)>
struct Entry<Name, Function> {
  static Result call(Types... Arguments) {
    std::lock_guard Lock(Mutex);
    try {
      failIfAsked(Name);
      (checkHandle(Arguments), ...);
      Function(Arguments...);
      return 0;
    } catch (const Refusal &Failure) {
      record("%s gives %d: %s", Name, Failure.Code, Failure.Reason);
      return Failure.Code;
    }
  }
};

// The table names no parameters, so the loader binds each symbol to its Entry.
#define CUDA_SYMBOL(Name, Suffix, ...)                                         \
  static constexpr char Name##Text[] = #Name;                                  \
  extern "C" void *Name##Find() {                                              \
    return reinterpret_cast<void *>(Entry<Name##Text, Name>::call);            \
  }                                                                            \
  [[gnu::visibility("default"),                                                \
    gnu::ifunc(#Name                                                           \
               "Find")]] Result Name##Export(__VA_ARGS__) asm(#Name Suffix);
#include "Functions.def"

} // namespace hipshot::cuda::fake
