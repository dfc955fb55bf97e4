// Bounds-checked access to untrusted bytes.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

namespace hipshot {

inline std::optional<std::string_view> slice(std::string_view Bytes,
                                             uint64_t Offset, uint64_t Size) {
  if (Offset > Bytes.size() || Size > Bytes.size() - Offset)
    return std::nullopt;
  return Bytes.substr(Offset, Size);
}

template <class T>
std::optional<T> readAt(std::string_view Bytes, uint64_t Offset) {
  if (!slice(Bytes, Offset, sizeof(T)))
    return std::nullopt;
  T Value;
  std::memcpy(&Value, &Bytes[Offset], sizeof Value);
  return Value;
}

} // namespace hipshot
