#include "support/SourceLines.h"

#include <cerrno>
#include <sstream>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hipshot {

std::string readOutputOf(const char *const *Command) {
  int Pipe[2];
  if (pipe2(Pipe, O_CLOEXEC) != 0)
    return {};
  posix_spawn_file_actions_t Files;
  posix_spawn_file_actions_init(&Files);
  posix_spawn_file_actions_adddup2(&Files, Pipe[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&Files, STDERR_FILENO, "/dev/null", O_WRONLY,
                                   0);
  pid_t Child = 0;
  const int Failure = posix_spawnp(&Child, Command[0], &Files, nullptr,
                                   const_cast<char *const *>(Command), environ);
  posix_spawn_file_actions_destroy(&Files);
  close(Pipe[1]);

  std::string Output;
  char Piece[512];
  for (ssize_t Size = 0;
       (Size = TEMP_FAILURE_RETRY(read(Pipe[0], Piece, sizeof Piece))) > 0;)
    Output.append(Piece, Size);
  close(Pipe[0]);
  if (Failure == 0)
    TEMP_FAILURE_RETRY(waitpid(Child, nullptr, 0));
  return Output;
}

std::vector<SourceLine> findSourceLines(const std::string &Library,
                                        uintptr_t Offset) {
  const std::string Address =
      (std::ostringstream() << std::hex << Offset).str();
  std::vector<SourceLine> Lines;
  for (const char *Tool : {"addr2line", "llvm-addr2line"}) {
    const char *Command[] = {
        Tool, "-f", "-i", "-e", Library.c_str(), Address.c_str(), nullptr};
    std::istringstream Output(readOutputOf(Command));
    for (SourceLine Each; std::getline(Output, Each.Function) &&
                          std::getline(Output, Each.Place);) {
      Each.Place = Each.Place.substr(0, Each.Place.rfind(" (discriminator"));
      if (!Each.Place.ends_with(":?") && !Each.Place.ends_with(":0"))
        Lines.push_back(Each);
    }
    if (!Lines.empty())
      break;
  }
  return Lines;
}

} // namespace hipshot
