// Little-endian encoding of records. A record type lists its fields once, in a
// function `transfer(Archive &, Record &)` that serves writing and reading.
#pragma once

#include <concepts>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace hipshot {

/// Set in the tag of a section without which its record must not be used.
inline constexpr uint32_t EssentialSection = 1U << 31;

/// Fields that are stored behind a tag and their length.
template <class... Fields> struct Section {
  Section(uint32_t Tag, Fields &...Values) : Tag(Tag), Values(Values...) {}

  uint32_t Tag;
  std::tuple<Fields &...> Values;
};

class ArchiveWriter {
public:
  template <class... Fields> void operator()(const Fields &...Values) {
    (write(Values), ...);
  }

  template <class... Sections> bool sections(const Sections &...Parts) {
    write(uint64_t{sizeof...(Parts)});
    (writeSection(Parts), ...);
    return true;
  }

  std::string Bytes;

private:
  void writeSection(const auto &Part) {
    ArchiveWriter Contents;
    std::apply(Contents, Part.Values);
    (*this)(Part.Tag, Contents.Bytes);
  }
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

  /// Leaves the fields of a missing section as they are, and skips unknown
  /// sections. Returns false if one of those was essential.
  template <class... Sections> bool sections(const Sections &...Parts) {
    bool Understood = true;
    for (uint64_t Count = readCount(); Count != 0 && !Truncated; --Count) {
      uint32_t Tag = 0;
      read(Tag);
      ArchiveReader Contents(take(readCount()));
      auto ReadIfTagged = [&](const auto &Part) {
        if (Part.Tag == Tag)
          std::apply(Contents, Part.Values);
        return Part.Tag == Tag;
      };
      Understood &= (ReadIfTagged(Parts) || ...) || !(Tag & EssentialSection);
      Truncated |= Contents.Truncated;
    }
    return Understood;
  }

  bool isTruncated() const { return Truncated; }
  bool isAtEnd() const { return Rest.empty(); }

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
