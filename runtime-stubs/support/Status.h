// Errors are values.
#pragma once

#include <memory>
#include <string>

/// Returns from the enclosing function if Call gives a failed Status.
#define HIPSHOT_TRY(Call)                                                      \
  do {                                                                         \
    if (::hipshot::Status Tried = (Call); !Tried.ok()) [[unlikely]]            \
      return Tried;                                                            \
  } while (false)

/// Marks the definition of a function that the shared library exports.
#define HIPSHOT_EXPORT __attribute__((visibility("default")))

namespace hipshot {

/// Numbered as HIP and CUDA number them. A backend may pass on other values.
enum class Error : int {
  None = 0,
  InvalidValue = 1,
  OutOfMemory = 2,
  NotInitialized = 3,
  Deinitialized = 4,
  InvalidConfiguration = 9,
  InvalidSymbol = 13,
  MissingConfiguration = 52,
  InvalidDeviceFunction = 98,
  NoDevice = 100,
  InvalidDevice = 101,
  InvalidImage = 200,
  NoBinaryForDevice = 209,
  UnsupportedLimit = 215,
  PeerAccessUnsupported = 217,
  FileNotFound = 301,
  InvalidHandle = 400,
  IllegalState = 401,
  NotFound = 500,
  NotReady = 600,
  IllegalAddress = 700,
  LaunchOutOfResources = 701,
  PeerAccessAlreadyEnabled = 704,
  PeerAccessNotEnabled = 705,
  Assert = 710,
  HostMemoryAlreadyRegistered = 712,
  HostMemoryNotRegistered = 713,
  LaunchFailure = 719,
  CooperativeLaunchTooLarge = 720,
  NotSupported = 801,
  CaptureUnsupported = 900,
  CaptureInvalidated = 901,
  CaptureMerge = 902,
  CaptureUnmatched = 903,
  CaptureUnjoined = 904,
  CaptureIsolation = 905,
  CaptureImplicit = 906,
  CapturedEvent = 907,
  CaptureWrongThread = 908,
  GraphUpdateFailure = 910,
  Unknown = 999,
};

/// Success, or an error. Give a message, as "cause; remedy" on one line, where
/// a program that ignores the code would go on to a wrong result.
class [[nodiscard]] Status {
public:
  Status(Error Code = Error::None) : Code(Code) {}
  Status(Error Code, std::string Message);

  bool ok() const { return Code == Error::None; }
  Error code() const { return Code; }
  std::string_view message() const {
    return Message ? *Message : std::string_view();
  }

  /// Prints the message, if there is one and it was not printed recently.
  void print() const;

private:
  Error Code;
  std::shared_ptr<const std::string> Message;
};

} // namespace hipshot
