#pragma once

#include <fmt/format.h>
#include <openssl/sha.h>

#include <array>
#include <string>
#include <string_view>

namespace mpesim {

/// In hex digits.
inline std::string sha256(std::string_view text) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(text.data()), text.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace mpesim
