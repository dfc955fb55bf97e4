#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace hipshot {

/// Text as a JSON string. Bytes that are not UTF-8 become U+FFFD.
std::string quoteJson(std::string_view Text);

class JsonObject {
public:
  /// Value is already JSON.
  JsonObject &raw(std::string_view Key, std::string_view Value);

  JsonObject &text(std::string_view Key, std::string_view Value) {
    return raw(Key, quoteJson(Value));
  }
  JsonObject &number(std::string_view Key, uint64_t Value) {
    return raw(Key, std::to_string(Value));
  }
  /// Writes the time in microseconds, whatever the locale.
  JsonObject &time(std::string_view Key, uint64_t Nanoseconds);

  std::string str() const { return '{' + Members + '}'; }

private:
  std::string Members;
};

} // namespace hipshot
