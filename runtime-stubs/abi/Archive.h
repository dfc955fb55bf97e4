// Little-endian encoding of records. A record type lists its fields once, in a
// function `transfer(Archive &, Record &)` that serves writing and reading.
#pragma once

#include <concepts>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

namespace hipshot {

class ArchiveWriter {
public:
  template <class... Fields> void operator()(const Fields &...Values) {
    (write(Values), ...);
  }

  std::string Bytes;

private:
  template <class T> void write(const T &Value) {
    if constexpr (std::integral<T>)
      Bytes.append(reinterpret_cast<const char *>(&Value), sizeof Value);
    else
      transfer(*this, const_cast<T &>(Value));
  }
  void write(const std::string &Text) {
    write(uint64_t{Text.size()});
    Bytes += Text;
  }
  template <class T> void write(const std::vector<T> &Elements) {
    write(uint64_t{Elements.size()});
    for (const T &Element : Elements)
      write(Element);
  }
};

/// Never reads past its input, nor allocates more than that input justifies.
class ArchiveReader {
public:
  explicit ArchiveReader(std::string_view Bytes) : Rest(Bytes) {}

  template <class... Fields> void operator()(Fields &...Values) {
    (read(Values), ...);
  }

  bool isTruncated() const { return Truncated; }

private:
  std::string_view take(uint64_t Size) {
    Truncated |= Size > Rest.size();
    if (Truncated)
      return {};
    std::string_view Taken = Rest.substr(0, Size);
    Rest.remove_prefix(Size);
    return Taken;
  }
  uint64_t readCount() {
    uint64_t Count = 0;
    read(Count);
    return Count;
  }

  template <class T> void read(T &Value) {
    if constexpr (std::integral<T>) {
      if (std::string_view Bytes = take(sizeof Value); !Truncated)
        std::memcpy(&Value, Bytes.data(), Bytes.size());
    } else {
      transfer(*this, Value);
    }
  }
  void read(bool &Flag) {
    uint8_t Byte = 0;
    read(Byte);
    Flag = Byte != 0;
  }
  void read(std::string &Text) { Text = take(readCount()); }
  template <class T> void read(std::vector<T> &Elements) {
    for (uint64_t Count = readCount(); Count != 0 && !Truncated; --Count)
      read(Elements.emplace_back());
  }

  std::string_view Rest;
  bool Truncated = false;
};

} // namespace hipshot
