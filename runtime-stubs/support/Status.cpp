#include "support/Status.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>

namespace hipshot {

Status::Status(Error Code, std::string Message) : Code(Code) {
  // A driver's log, or a name from the program, may hold line breaks.
  std::ranges::replace(Message, '\n', ' ');
  this->Message = std::make_shared<const std::string>(std::move(Message));
}

void Status::print() const {
  if (message().empty())
    return;
  // A program that checks no error repeats its mistake on every iteration.
  // There is no lock, which a fork or a signal could find taken.
  static std::array<std::atomic<size_t>, 64> Recent;
  static std::atomic<size_t> Printed = 0;
  size_t Hash = std::hash<std::string>()(*Message);
  if (std::find(Recent.begin(), Recent.end(), Hash) != Recent.end())
    return;
  Recent[Printed++ % Recent.size()] = Hash;
  std::fprintf(stderr, "hipshot: %s\n", Message->c_str());
}

} // namespace hipshot
