#include "trace/TraceFile.h"

#include <cerrno>
#include <fcntl.h>
#include <sys/file.h>
#include <system_error>
#include <unistd.h>
#include <utility>

namespace hipshot {

static constexpr std::string_view
    Opening = R"({"displayTimeUnit":"ns","otherData":{"hipshotTrace":1},)"
              R"("traceEvents":[)",
    Closing = "\n]}\n";

TraceFile::~TraceFile() {
  if (Descriptor >= 0)
    close(Descriptor);
}

Status TraceFile::failure() const {
  const int Code = errno;
  return {
      Error::InvalidValue,
      "cannot write the trace " + quoteJson(Path) + ": " +
          std::generic_category().message(Code) +
          (Code == ENOSPC || Code == EDQUOT
               ? "; its disk is full, so free some space"
               : "; set HIPSHOT_TRACE to a regular file that can be written")};
}

bool TraceFile::write(const std::string &Text) const {
  const std::string Tail = Text + std::string(Closing);
  for (size_t Done = 0; Done < Tail.size();) {
    const ssize_t Count = pwrite(Descriptor, Tail.data() + Done,
                                 Tail.size() - Done, Length + Done);
    if (Count < 0)
      return false;
    Done += Count;
  }
  return true;
}

bool TraceFile::claim() {
  if (Descriptor >= 0)
    close(Descriptor);
  Descriptor =
      ::open(Path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0666);
  return Descriptor < 0 || flock(Descriptor, LOCK_EX | LOCK_NB) == 0 ||
         errno != EWOULDBLOCK;
}

Status TraceFile::open(std::string NewPath) {
  Path = std::move(NewPath);
  // A process that the traced one starts inherits HIPSHOT_TRACE.
  while (!claim())
    Path += '.' + std::to_string(getpid());
  // Devices and pipes cannot be truncated.
  if (Descriptor < 0 || (ftruncate(Descriptor, 0) != 0 && errno != EINVAL) ||
      !write(std::string(Opening)))
    return failure();
  Length = Opening.size();
  return {};
}

void TraceFile::add(const JsonObject &Event) {
  if (Descriptor >= 0)
    Unwritten.append(std::exchange(Separator, ",\n")).append(Event.str());
}

void TraceFile::flush() {
  const std::string Text = std::exchange(Unwritten, {});
  if (Text.empty() || write(Text)) {
    Length += Text.size();
    return;
  }
  failure().print();
  if (ftruncate(Descriptor, Length + Closing.size()) == 0)
    write({});
  close(std::exchange(Descriptor, -1));
}

} // namespace hipshot
