#include "support/Process.h"

#include "support/Diagnostics.h"
#include "support/Failure.h"
#include "support/Files.h"
#include "support/Signals.h"
#include "support/Space.h"

#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Threading.h"

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <map>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace hipshot::driver {
namespace {

bool Echo = false;

std::string quote(ArrayRef<std::string> Words) {
  std::string Line;
  raw_string_ostream Out(Line);
  for (const std::string &Word : Words)
    sys::printArg(Out << ' ', Word, /*Quote=*/StringRef(Word).contains('\''));
  return Line;
}

Command fitToSystemLimits(const Command &Words) {
  if (sys::commandLineFitsWithinSystemLimits(
          Words[0], SmallVector<StringRef>(Words.begin(), Words.end())))
    return Words;
  std::string ResponseFile = scratchFile("arguments");
  writeFile(ResponseFile, quote(ArrayRef(Words).drop_front()));
  return {Words[0], "@" + ResponseFile};
}

/// Children keep their own temporary files in our scratch directory.
Flags childEnvironment() {
  Flags Variables = {"TMPDIR=" + scratchDirectory()};
  for (char **Variable = environ; *Variable; ++Variable)
    if (!StringRef(*Variable).starts_with("TMPDIR="))
      Variables.emplace_back(*Variable);
  return Variables;
}

std::vector<char *> toPointers(Flags &Words) {
  std::vector<char *> Pointers;
  for (std::string &Word : Words)
    Pointers.push_back(Word.data());
  Pointers.push_back(nullptr);
  return Pointers;
}

/// A task under way.
struct Job {
  ArrayRef<Command> Remaining;
  /// Files in memory, where a full disk cannot swallow them: standard error,
  /// standard output if it is not to be ours, and the result of a tool that
  /// ignores failed writes.
  int Errors = -1, Output = -1, Result = -1;
};

int createMemoryFile() {
  int File = memfd_create("hipshot", MFD_CLOEXEC);
  if (File < 0)
    fail(Twine("cannot create a file in memory: ") + std::strerror(errno));
  return File;
}

std::string takeMemoryFile(int File) {
  StringRef What = "a tool's output";
  auto Buffer =
      check(errorOrToExpected(MemoryBuffer::getOpenFile(File, What, -1)), What);
  close(File);
  return Buffer->getBuffer().str();
}

// LLVM's own launcher would pass on our blocked signals.
pid_t spawn(const Job &Next) {
  if (Echo)
    errs() << quote(Next.Remaining.front()) << '\n';
  Command Words = Next.Remaining.front();
  if (Next.Result >= 0)
    Words[*findOutput(Words)] = "/proc/self/fd/" + std::to_string(Next.Result);
  Words = fitToSystemLimits(Words);
  Flags Environment = childEnvironment();

  posix_spawn_file_actions_t Streams;
  posix_spawn_file_actions_init(&Streams);
  posix_spawn_file_actions_adddup2(&Streams, Next.Errors, STDERR_FILENO);
  if (Next.Output >= 0)
    posix_spawn_file_actions_adddup2(&Streams, Next.Output, STDOUT_FILENO);
  // Onto itself, which lets the child inherit it.
  if (Next.Result >= 0)
    posix_spawn_file_actions_adddup2(&Streams, Next.Result, Next.Result);

  posix_spawnattr_t Attributes;
  posix_spawnattr_init(&Attributes);
  sigset_t Signals;
  sigemptyset(&Signals);
  posix_spawnattr_setsigmask(&Attributes, &Signals);
  sigaddset(&Signals, SIGXFSZ);
  posix_spawnattr_setsigdefault(&Attributes, &Signals);
  posix_spawnattr_setflags(&Attributes,
                           POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  pid_t Child = 0;
  errno = posix_spawn(&Child, Words[0].c_str(), &Streams, &Attributes,
                      toPointers(Words).data(), toPointers(Environment).data());
  posix_spawnattr_destroy(&Attributes);
  posix_spawn_file_actions_destroy(&Streams);
  return Child;
}

/// The children that are running. None outlives the driver.
class Children {
public:
  size_t size() const { return Running.size(); }

  void start(Job Next) {
    Next.Errors = createMemoryFile();
    Next.Result =
        ignoresFailedWrites(Next.Remaining.front()) ? createMemoryFile() : -1;
    pid_t Child = spawn(Next);
    if (!Child)
      stop("cannot run '" + Next.Remaining.front()[0] +
           "': " + std::strerror(errno));
    Running[Child] = Next;
  }

  /// Returns the next job whose command ends, and that command's status.
  std::pair<Job, int> wait() {
    for (;;) {
      int Status = 0;
      if (auto Ended = Running.find(waitpid(-1, &Status, WNOHANG));
          Ended != Running.end()) {
        Job Result = Ended->second;
        Running.erase(Ended);
        return {Result, Status};
      }
      if (!awaitChild())
        stop("interrupted");
    }
  }

  [[noreturn]] void stop(const Twine &Reason) {
    // Adopt the linker that Clang leaves behind, and wait for that too.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    for (const auto &Entry : Running)
      kill(Entry.first, SIGTERM);
    while (waitpid(-1, nullptr, 0) > 0)
      ;
    fail(Reason);
  }

private:
  std::map<pid_t, Job> Running;
};

/// What the tool printed, and how it ended if that does not tell.
std::string messagesOf(const Command &Tool, int Status, std::string Errors) {
  std::string Prefix = "hipshot: error: " + sys::path::filename(Tool[0]).str();
  if (WIFSIGNALED(Status))
    return Errors + Prefix +
           " was ended by a signal: " + strsignal(WTERMSIG(Status)) + "\n";
  if (Status != 0 && Errors.empty())
    return Prefix + " failed with status " +
           std::to_string(WEXITSTATUS(Status)) + "\n";
  return Errors;
}

/// Calls Report with the messages of each command, and whether it failed.
void runAll(ArrayRef<Task> Tasks, function_ref<void(StringRef, bool)> Report) {
  size_t Limit = hardware_concurrency().compute_thread_count();
  Children Tools;
  while (!Tasks.empty() || Tools.size()) {
    while (!Tasks.empty() && Tools.size() < Limit)
      Tools.start({Tasks.consume_front()});
    auto [Ended, Status] = Tools.wait();
    const Command &Tool = Ended.Remaining.consume_front();
    std::string Messages =
        messagesOf(Tool, Status, takeMemoryFile(Ended.Errors));
    if (std::optional<std::string> Lack =
            Status == 0 ? std::nullopt : findLackOfSpace(Tool, Messages))
      Tools.stop(*Lack);
    if (Ended.Result >= 0) {
      const std::string &Path = Tool[*findOutput(Tool)];
      if (std::error_code Code =
              tryWriteFile(Path, takeMemoryFile(Ended.Result)))
        Tools.stop(cannotWrite(Path, Code));
    }
    Report(Messages, Status != 0);
    if (Status == 0 && !Ended.Remaining.empty())
      Tools.start(Ended);
  }
}

} // namespace

void echoCommands() { Echo = true; }

void runSideBySide(ArrayRef<Task> Tasks) {
  bool AnyFailed = false;
  runAll(Tasks, [&](StringRef Messages, bool Failed) {
    printNewDiagnostics(Messages);
    AnyFailed |= Failed;
  });
  if (AnyFailed)
    std::exit(EXIT_FAILURE);
}

std::optional<std::string> trySideBySide(ArrayRef<Task> Tasks) {
  std::optional<std::string> Gist;
  runAll(Tasks, [&](StringRef Messages, bool Failed) {
    if (!Failed)
      return printNewDiagnostics(Messages);
    size_t Error = Messages.find("error: ");
    if (Error != StringRef::npos)
      Messages = Messages.drop_front(Error + std::strlen("error: "));
    Gist = Gist.value_or(Messages.split('\n').first.str());
  });
  return Gist;
}

std::string captureOutput(const Command &Query) {
  Children Tools;
  Tools.start({.Remaining = Query, .Output = createMemoryFile()});
  Job Ended = Tools.wait().first;
  close(Ended.Errors);
  return takeMemoryFile(Ended.Output);
}

} // namespace hipshot::driver
