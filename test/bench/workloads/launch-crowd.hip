// What a launch costs beside 1,000 idle streams and 100,000 live allocations.
//
// One process has them and another has not. They take short turns, because the
// cost of waking a CPU device's threads drifts by a factor of two in a second.
// Prints "name us": the median time of a burst and its wait.
#include "sequence.h"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

/// Lets one of two processes run at a time.
class Turns {
public:
  explicit Turns(int Socket) : Socket(Socket) {}

  void pass() const {
    char Token = 0;
    if (write(Socket, &Token, 1) != 1)
      exitFailed();
  }
  void await() const {
    char Token = 0;
    if (read(Socket, &Token, 1) != 1)
      exitFailed();
  }

private:
  int Socket;
};

struct Pattern {
  const char *Name;
  hipStream_t Stream;
  int Length;
  std::vector<double> Times{};
};

void makeCrowd(Sequence &Work) {
  for (int Count = 0; Count < 1000; ++Count) {
    hipStream_t Idle = nullptr;
    HIP_OK(hipStreamCreate(&Idle));
    Work.burst(Idle, 1);
  }
  for (int Count = 0; Count < 100000; ++Count) {
    void *Block = nullptr;
    HIP_OK(hipMalloc(&Block, 64));
  }
}

/// Returns with the turn, as it must be called.
void timeLaunches(const char *Side, Sequence &Work, const Turns &Turn) {
  hipStream_t Stream = nullptr;
  HIP_OK(hipStreamCreate(&Stream));
  Pattern Patterns[] = {{"null_stream", nullptr, 128},
                        {"stream", Stream, 128},
                        {"round_trip", Stream, 1}};
  for (int Round = 0; Round < 200; ++Round)
    for (Pattern &Each : Patterns) {
      // The first bursts of a turn pay for the change of process.
      for (int Sample = -3; Sample < 8; ++Sample) {
        double Time =
            microsecondsOf([&] { Work.burst(Each.Stream, Each.Length); });
        if (Sample >= 0)
          Each.Times.push_back(Time);
      }
      Turn.pass();
      Turn.await();
    }
  for (Pattern &Each : Patterns)
    std::printf("%s_%s %.2f\n", Each.Name, Side, medianOf(Each.Times));
}

} // namespace

int main() {
  int Sockets[2];
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, Sockets) != 0)
    exitFailed();
  const bool Crowded = fork() == 0;
  close(Sockets[!Crowded]);
  const Turns Turn(Sockets[Crowded]);
  {
    Sequence Work;
    if (Crowded)
      makeCrowd(Work);
    else
      Turn.await();
    timeLaunches(Crowded ? "crowded" : "alone", Work, Turn);
  }
  int ChildStatus = 0;
  if (Crowded)
    Turn.pass();
  else
    wait(&ChildStatus);
  return failures || ChildStatus != 0;
}
