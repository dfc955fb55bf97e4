// hipshot-rtc, which libhiprtc runs for each compile and link.
#include "compiler/Cache.h"
#include "compiler/Job.h"
#include "support/Failure.h"
#include "support/Files.h"

#include <unistd.h>

using namespace llvm;
using namespace hipshot::driver;
using namespace hipshot::rtc;

/// The library gives us files in memory, which can be opened again.
static std::string pathOf(int Descriptor) {
  return "/proc/self/fd/" + std::to_string(Descriptor);
}

static Reply serve(const Request &Asked) {
  Options Opts = readOptions(Asked);
  Targets Devices = selectTargets(Opts);
  if (Opts.Verbose)
    echoCommands();
  std::unique_ptr<Job> Work = Asked.Links ? createLink(Asked, Opts, Devices)
                                          : createCompile(Asked, Opts, Devices);

  CacheEntry Entry(Asked, Work->Tasks);
  std::string Log;
  if (std::optional<Reply> Stored = Entry.load(Log)) {
    errs() << Log;
    return std::move(*Stored);
  }
  size_t AlreadyLogged = readFile(pathOf(STDERR_FILENO)).size();
  Work->prepare();
  runSideBySide(Work->Tasks);
  Flags Headers;
  Reply Result = Work->finish(Headers);
  Entry.store(Result, readFile(pathOf(STDERR_FILENO)).substr(AlreadyLogged),
              Headers);
  return Result;
}

int main(int Argc, const char **) {
  if (Argc > 1 || isatty(STDIN_FILENO))
    failAt("hipshot-rtc", "only libhiprtc runs this program; use hipshot");
  std::optional<Request> Asked = decode<Request>(readFile("-"));
  if (!Asked || (!Asked->Links && Asked->Files.empty()))
    failAt("hipshot-rtc", "the request is not from this release's libhiprtc; "
                          "restart a program that ran during an upgrade");
  writeFile(pathOf(ReplyDescriptor), encode(serve(*Asked)));
}
