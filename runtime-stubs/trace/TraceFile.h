// A file in Chrome's trace event format. It is a whole JSON document after each
// flush, so a program that crashes still leaves a trace. One thread at a time.
#pragma once

#include "support/Status.h"
#include "trace/Json.h"

namespace hipshot {

class TraceFile {
public:
  TraceFile() = default;
  TraceFile(const TraceFile &) = delete;
  TraceFile &operator=(const TraceFile &) = delete;
  ~TraceFile();

  /// If another process is writing that file, adds this one's id to the name.
  Status open(std::string NewPath);
  void add(const JsonObject &Event);
  /// After a failure, which it prints, the file keeps what it had.
  void flush();

private:
  /// Opens Path, and returns false if another process is writing it.
  bool claim();
  bool write(const std::string &Text) const;
  Status failure() const;

  std::string Path;
  int Descriptor = -1;
  /// Where the closing brackets begin.
  size_t Length = 0;
  std::string Unwritten;
  const char *Separator = "\n";
};

} // namespace hipshot
