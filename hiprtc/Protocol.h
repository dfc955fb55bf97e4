// What libhiprtc asks of the program hipshot-rtc, and gets back. The request is
// its standard input, the log its standard error, and the reply goes to
// ReplyDescriptor. A failure leaves no reply.
#pragma once

#include "abi/Archive.h"

#include <optional>

namespace hipshot::rtc {

/// A process may have loaded the library before Hipshot was upgraded.
inline constexpr uint32_t ProtocolVersion = 1;
inline constexpr int ReplyDescriptor = 3;

/// The spellings of the option that names a target.
inline constexpr std::string_view TargetOptions[] = {
    "--offload-arch=", "--gpu-architecture=", "--amdgpu-target=", "-arch="};

struct NamedFile {
  std::string Name, Contents;
};

struct Request {
  bool Links = false;
  /// A source and then its headers, or the inputs of a link.
  std::vector<NamedFile> Files;
  std::vector<std::string> Options, NameExpressions;
  /// The current device's target. Empty if there is none, or it is not needed.
  std::string Device;
  /// Whether the program was built with HIPSHOT_OFFLOAD_ARCH.
  bool StandsIn = false;
};

struct Reply {
  std::string Code;
  bool IsBitcode = false;
  /// One for each name expression.
  std::vector<std::string> LoweredNames;
};

void transfer(auto &Archive, NamedFile &File) {
  Archive(File.Name, File.Contents);
}
void transfer(auto &Archive, Request &Job) {
  Archive(Job.Links, Job.Files, Job.Options, Job.NameExpressions, Job.Device,
          Job.StandsIn);
}
void transfer(auto &Archive, Reply &Result) {
  Archive(Result.Code, Result.IsBitcode, Result.LoweredNames);
}

std::string encode(const auto &Message) {
  ArchiveWriter Writer;
  Writer(ProtocolVersion, Message);
  return std::move(Writer.Bytes);
}

template <class Message> std::optional<Message> decode(std::string_view Bytes) {
  ArchiveReader Reader(Bytes);
  uint32_t Version = 0;
  Reader(Version);
  if (Version != ProtocolVersion)
    return std::nullopt;
  Message Result;
  Reader(Result);
  if (Reader.isTruncated() || !Reader.isAtEnd())
    return std::nullopt;
  return Result;
}

} // namespace hipshot::rtc
