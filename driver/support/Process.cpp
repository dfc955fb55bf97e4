#include "support/Process.h"

#include "support/Diagnostics.h"
#include "support/Failure.h"
#include "support/Files.h"
#include "support/Signals.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Threading.h"

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <map>
#include <spawn.h>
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
  std::string Errors = {};
  /// Where standard output goes, if not to ours.
  std::string Output = {};
};

// LLVM's own launcher would pass on our blocked signals.
pid_t spawn(const Job &Next) {
  if (Echo)
    errs() << quote(Next.Remaining.front()) << '\n';
  Command Words = fitToSystemLimits(Next.Remaining.front());
  Flags Environment = childEnvironment();

  posix_spawn_file_actions_t Streams;
  posix_spawn_file_actions_init(&Streams);
  auto Redirect = [&](int Stream, const std::string &Path) {
    posix_spawn_file_actions_addopen(&Streams, Stream, Path.c_str(),
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
  };
  Redirect(STDERR_FILENO, Next.Errors);
  if (!Next.Output.empty())
    Redirect(STDOUT_FILENO, Next.Output);

  posix_spawnattr_t Attributes;
  posix_spawnattr_init(&Attributes);
  sigset_t None;
  sigemptyset(&None);
  posix_spawnattr_setsigmask(&Attributes, &None);
  posix_spawnattr_setflags(&Attributes, POSIX_SPAWN_SETSIGMASK);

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
    Next.Errors = scratchFile("stderr");
    pid_t Child = spawn(Next);
    if (!Child)
      stop("cannot run '" + Next.Remaining.front()[0] +
           "': " + std::strerror(errno));
    Running[Child] = std::move(Next);
  }

  /// Returns the next job whose command ends, and that command's status.
  std::pair<Job, int> wait() {
    for (;;) {
      int Status = 0;
      if (auto Ended = Running.find(waitpid(-1, &Status, WNOHANG));
          Ended != Running.end()) {
        Job Result = std::move(Ended->second);
        Running.erase(Ended);
        return {Result, Status};
      }
      if (!awaitChild())
        stop("interrupted");
    }
  }

private:
  [[noreturn]] void stop(const Twine &Reason) {
    // Adopt the linker that Clang leaves behind, and wait for that too.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    for (const auto &Entry : Running)
      kill(Entry.first, SIGTERM);
    while (waitpid(-1, nullptr, 0) > 0)
      ;
    fail(Reason);
  }

  std::map<pid_t, Job> Running;
};

void report(const Job &Ended, int Status) {
  std::string Errors = readFile(Ended.Errors);
  printNewDiagnostics(Errors);
  StringRef Tool = sys::path::filename(Ended.Remaining.front()[0]);
  if (WIFSIGNALED(Status))
    errs() << "hipshot: error: " << Tool
           << " was ended by a signal: " << strsignal(WTERMSIG(Status)) << '\n';
  else if (Status != 0 && Errors.empty())
    errs() << "hipshot: error: " << Tool << " failed with status "
           << WEXITSTATUS(Status) << '\n';
}

} // namespace

void echoCommands() { Echo = true; }

void runSideBySide(ArrayRef<Task> Tasks) {
  size_t Limit = hardware_concurrency().compute_thread_count();
  Children Tools;
  bool Failed = false;
  while (!Tasks.empty() || Tools.size()) {
    while (!Tasks.empty() && Tools.size() < Limit)
      Tools.start({Tasks.consume_front()});
    auto [Ended, Status] = Tools.wait();
    report(Ended, Status);
    Failed |= Status != 0;
    Ended.Remaining.consume_front();
    if (Status == 0 && !Ended.Remaining.empty())
      Tools.start(std::move(Ended));
  }
  if (Failed)
    std::exit(EXIT_FAILURE);
}

std::string captureOutput(const Command &Query) {
  Children Tools;
  Tools.start({.Remaining = Query, .Output = scratchFile("stdout")});
  return readFile(Tools.wait().first.Output);
}

} // namespace hipshot::driver
