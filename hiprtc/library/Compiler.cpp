#include "library/Compiler.h"

#include <hipshot/stand_in.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <dlfcn.h>
#include <fcntl.h>
#include <filesystem>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>
#include <utility>

namespace hipshot::rtc {
namespace {

std::string findCompiler() {
  Dl_info Library{};
  dladdr(reinterpret_cast<void *>(findCompiler), &Library);
  std::error_code Ignored;
  std::filesystem::path Path =
      std::filesystem::canonical(Library.dli_fname, Ignored);
  return Path.parent_path().parent_path() / "bin/hipshot-rtc";
}

/// Found on loading, since the library's path may be relative to a folder that
/// the program then leaves.
const std::string &CompilerPath = *new std::string(findCompiler());

[[noreturn]] void throwErrno(const std::string &What) {
  throw std::system_error(errno, std::generic_category(), What);
}

/// Unlike a pipe, it needs no reader, and raises no SIGPIPE in the program.
class MemoryFile {
public:
  explicit MemoryFile(std::string_view Contents = {}) {
    // Above the descriptors that the child gets, which may be closed here.
    int Lowest = memfd_create("hiprtc", MFD_CLOEXEC);
    File =
        Lowest < 0 ? -1 : fcntl(Lowest, F_DUPFD_CLOEXEC, ReplyDescriptor + 1);
    int Code = errno;
    if (Lowest >= 0)
      close(Lowest);
    for (size_t Done = 0; File >= 0 && Done < Contents.size();) {
      ssize_t Count =
          pwrite(File, Contents.data() + Done, Contents.size() - Done, Done);
      Done += Count;
      if (Count < 0) {
        Code = errno;
        close(std::exchange(File, -1));
      }
    }
    errno = Code;
    if (File < 0)
      throwErrno("cannot create a file in memory");
  }
  MemoryFile(const MemoryFile &) = delete;
  ~MemoryFile() { close(File); }

  int descriptor() const { return File; }

  std::string read() const {
    std::string Contents;
    char Part[1 << 14];
    while (ssize_t Count = pread(File, Part, sizeof Part, Contents.size())) {
      if (Count < 0)
        throwErrno("cannot read a file in memory");
      Contents.append(Part, Count);
    }
    return Contents;
  }

private:
  int File;
};

pid_t spawn(const MemoryFile &Input, const MemoryFile &Log,
            const MemoryFile &Output) {
  posix_spawn_file_actions_t Streams;
  posix_spawn_file_actions_init(&Streams);
  posix_spawn_file_actions_adddup2(&Streams, Input.descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&Streams, Log.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&Streams, Log.descriptor(), STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&Streams, Output.descriptor(),
                                   ReplyDescriptor);
  pid_t Child = 0;
  char *Words[] = {const_cast<char *>(CompilerPath.c_str()), nullptr};
  int Code = posix_spawn(&Child, Words[0], &Streams, nullptr, Words, environ);
  posix_spawn_file_actions_destroy(&Streams);
  errno = Code;
  if (Code != 0)
    throwErrno("cannot run '" + CompilerPath + "'");
  return Child;
}

/// Returns the signal that ended it, if that is known: a program that reaps its
/// own children, or ignores SIGCHLD, takes the status away.
int awaitEnd(pid_t Child) {
  int Status = 0;
  while (waitpid(Child, &Status, 0) < 0 && errno == EINTR)
    ;
  return WIFSIGNALED(Status) ? WTERMSIG(Status) : 0;
}

bool namesTarget(std::string_view Option) {
  return std::ranges::any_of(TargetOptions, [&](std::string_view Prefix) {
    return Option.starts_with(Prefix) && !Option.ends_with("=native");
  });
}

/// Under ROCm, LLVM runs in the program, and prints to its standard error.
bool asksLlvmToPrint(const std::string &Option, const std::string &Next) {
  return Option == "-mllvm" &&
         (Next.starts_with("-print-") || Next.starts_with("--print-"));
}

} // namespace

std::optional<Reply> runCompiler(Request &Job, std::string &Log) {
  Job.StandsIn = hipshotUsesStandIn();
  // Asking starts the device's driver, which takes longer than most compiles.
  bool NeedsDevice =
      Job.StandsIn || std::ranges::none_of(Job.Options, namesTarget);
  Job.Device = NeedsDevice ? hipshotCurrentTarget() : "";

  try {
    MemoryFile Input(encode(Job)), Messages, Output;
    int Signal = awaitEnd(spawn(Input, Messages, Output));
    Log = Messages.read();
    if (std::ranges::adjacent_find(Job.Options, asksLlvmToPrint) !=
        Job.Options.end())
      std::fwrite(Log.data(), 1, Log.size(), stderr);
    std::optional<Reply> Result = decode<Reply>(Output.read());
    if (!Result && (Signal != 0 || Log.empty()))
      Log += "hiprtc: error: '" + CompilerPath + "' " +
             (Signal ? "was ended by signal " + std::to_string(Signal)
                     : "gave no result") +
             "\n";
    return Result;
  } catch (const std::system_error &Failure) {
    Log = std::string("hiprtc: error: ") + Failure.what() + "\n";
    return std::nullopt;
  }
}

} // namespace hipshot::rtc
