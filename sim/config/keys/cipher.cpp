#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "models/core/named.h"
#include "sim/config/calls.h"
#include "sim/config/cipher_check.h"

namespace mpesim {
namespace {

constexpr std::uint64_t most_text_bytes = std::uint64_t{1} << 60;

/// What results and `mpesim check` show in place of a key.
constexpr std::string_view withheld = "withheld";

/// Digits may be grouped by spaces, colons or line ends. A refusal never repeats them.
Buffer read_hex(const Field& field) {
  if (!field.value.is_scalar()) field.refuse("expected one run of hex digits, such as \"00ff\"");
  std::string digits = folded(field.value.text);
  if (digits.starts_with("0x")) digits.erase(0, 2);
  std::erase_if(digits, [](unsigned char it) { return std::isspace(it) != 0 || it == ':'; });
  if (digits.find_first_not_of("0123456789abcdef") != std::string::npos) {
    field.refuse(
        "expected hex digits, 0 to 9 and a to f, as `openssl enc -K` takes; not a password" +
        lookalike_hint(field.value.text));
  }
  if (digits.empty() || digits.size() % 2 != 0) {
    field.refuse(fmt::format("expected two hex digits for each byte, but found {}", digits.size()));
  }
  Buffer bytes;
  for (std::size_t at = 0; at < digits.size(); at += 2) {
    bytes.push_back(std::stoi(digits.substr(at, 2), nullptr, 16));
  }
  return bytes;
}

Shape hex_shape() { return {"hex digits", schema::text_or_number}; }

Type<Buffer> public_hex() {
  return {hex_shape(), [](const Field& field) {
            return Parsed<Buffer>{read_hex(field), {field.value.text}};
          }};
}

/// Empty, if it was withheld.
Type<Buffer> secret_hex() {
  return {hex_shape(), [](const Field& field) {
            return Parsed<Buffer>{field.value.text == withheld ? Buffer{} : read_hex(field),
                                  {withheld}};
          }};
}

/// A results folder keeps where the file is, and no copy.
Type<Path> data_file() {
  const std::string what = "the path of a file";
  return {{what, schema::text}, [what](const Field& field) {
            const std::string& typed = field.text(what);
            if (typed.empty()) field.expected(what);
            const Path path = std::filesystem::absolute(field.value.place.source->locate(typed));
            return Parsed<Path>{path, {typed, path.string()}};
          }};
}

Type<std::shared_ptr<MappedFile>> input_file() {
  return type::mapped(data_file(), [](const Path& path, const Field& /*field*/) {
    return std::make_shared<MappedFile>(path);
  });
}

/// The value of an enum whose names, in order, are `names`.
template <class Enum>
Type<Enum> enumerated(std::span<const std::string_view> names) {
  return type::mapped(type::choice({names.begin(), names.end()}),
                      [names](const std::string& name, const Field& /*field*/) {
                        return static_cast<Enum>(std::ranges::find(names, name) - names.begin());
                      });
}

Type<int> rsa_bits() {
  return type::mapped(type::whole(64, 4096), [](std::uint64_t bits, const Field& field) {
    if (bits % 8 != 0) field.expected("a multiple of 8");
    return static_cast<int>(bits);
  });
}

Type<double> cycle_cost() { return type::real(0, 1e15); }

template <double CipherCosts::*cost>
Key cost_key(const std::string& name, const std::string& label, const std::string& summary) {
  return {{"cipher." + name, "0", label, summary},
          cycle_cost(),
          [](Point& point, const double& cycles) { point.cipher.job.costs.*cost = cycles; }};
}

}  // namespace

Section cipher_section() {
  return {
      "cipher",
      Section::Role::workload,
      {{{"cipher.algorithm", "", "Cipher", "Required"},
        type::choice(names_in(ciphers())),
        [](Point& point, const auto& name) {
          point.cipher.job.scheme.cipher = &named(ciphers(), name);
        }},
       {{"cipher.mode", "", "Mode",
         "`ctr` by default for AES, and `ecb` for DES and 3DES, which have no `ctr`. CBC encrypts "
         "on one thread"},
        enumerated<Mode>(mode_names),
        [](Point& point, const auto& mode) { point.cipher.job.scheme.mode = mode; }},
       {{"cipher.direction", "encrypt", "Direction", "What to do to the text"},
        enumerated<Direction>(direction_names),
        [](Point& point, const auto& direction) { point.cipher.job.scheme.direction = direction; }},
       {{"cipher.padding", "true", "Padding",
         "Whether ECB and CBC pad with PKCS #7; false is `openssl enc -nopad`"},
        type::flag(),
        [](Point& point, const auto& padding) { point.cipher.job.scheme.padding = padding; }},
       {{"cipher.key", "", "Key",
         "From the seed, unless there is an `output`. For RSA, the key in DER. Results never hold "
         "it"},
        secret_hex(),
        [](Point& point, const auto& key) {
          point.cipher.job.key = key;
          point.cipher.key_withheld = key.empty();
        }},
       {{"cipher.iv", "", "IV",
         "One block, for CTR and CBC. From the seed, unless there is an `output`"},
        public_hex(),
        [](Point& point, const auto& iv) { point.cipher.job.iv = iv; }},
       {{"cipher.input", "", "Input", "The text. One of this, `size` and `messages` is required"},
        input_file(),
        [](Point& point, const auto& file) { point.cipher.input = file; }},
       {{"cipher.output", "", "Output", "Where `mpesim run` writes the result. Not in a sweep"},
        data_file(),
        [](Point& point, const auto& path) { point.cipher.output = path; }},
       {{"cipher.size", "", "Data size", "In place of `input`: the size of a seeded plaintext"},
        type::bytes(1, most_text_bytes),
        [](Point& point, const auto& size) { point.cipher.job.size = size; }},
       {{"cipher.messages", "", "Messages",
         "For RSA, in place of `size`: how many seeded messages"},
        type::whole(1, most_text_bytes / 512),
        [](Point& point, const auto& count) { point.cipher.messages = count; }},
       {{"cipher.bits", "1024", "Modulus bits",
         "For RSA with no `key`: the size of the modulus, and so of a message"},
        rsa_bits(),
        [](Point& point, const auto& bits) { point.cipher.job.scheme.rsa_bits = bits; }},
       {{"cipher.cycles_per_byte", "", "Cycles a byte",
         "The cost of a block cipher, in core cycles. `mpesim list ciphers` has the defaults"},
        cycle_cost(),
        [](Point& point, const auto& cost) { point.cipher.cycles_per_byte = cost; }},
       {{"cipher.cycles_per_message", "", "Cycles a message", "The cost of RSA, likewise"},
        cycle_cost(),
        [](Point& point, const auto& cost) { point.cipher.cycles_per_message = cost; }},
       {{"cipher.threads", "all", "Threads",
         "How many hardware threads to use. Every core gets one before any gets two"},
        type::word_or("all", type::whole(1, std::uint64_t{max_nodes} * 64)),
        [](Point& point, const auto& threads) { point.cipher.job.threads = threads; }},
       {{"cipher.partition", "speed", "Partition", "How the threads share the text"},
        type::choice(names_in(partitions())),
        [](Point& point, const auto& name) {
          point.cipher.job.sharing.partition = named(partitions(), name).partition;
        }},
       {{"cipher.alpha", "0.5", "Alpha", "For `aggregate`: 1 splits by speed, and 0 by cache"},
        type::real(0, 1),
        [](Point& point, const auto& alpha) { point.cipher.job.sharing.alpha = alpha; }},
       {{"cipher.chunk", "", "Chunk",
         "For `static`, `dynamic`, `guided` and `min_chunk`: bytes, rounded up to blocks; for RSA, "
         "messages. One block by default; for `static`, one share"},
        type::whole(1, most_text_bytes, Quantity::bytes),
        [](Point& point, const auto& chunk) { point.cipher.chunk = chunk; }},
       {{"cipher.memory", "distributed", "Memory",
         "Whether the key and the chunks travel through the MPEs, or lie in one buffer that costs "
         "no time"},
        type::choice({"shared", "distributed"}),
        [](Point& point, const auto& kind) {
          point.cipher.job.distributed = kind == "distributed";
        }},
       {{"cipher.serial_fraction", "0", "Serial fraction",
         "The share of the cipher's cost that the root pays alone, first"},
        type::real(0, 1),
        [](Point& point, const auto& share) { point.cipher.job.costs.serial_fraction = share; }},
       cost_key<&CipherCosts::startup>("startup_cycles", "Start-up cycles",
                                       "What the root pays first"),
       cost_key<&CipherCosts::per_thread>(
           "spawn_cycles", "Spawn cycles",
           "What it then pays for each thread, if there are several"),
       cost_key<&CipherCosts::split_per_byte>(
           "split_cycles_per_byte", "Split cycles a byte",
           "What it pays to split and merge, if there are several threads"),
       cost_key<&CipherCosts::dispatch>(
           "dispatch_cycles", "Dispatch cycles",
           "What a thread pays to fetch a `dynamic` or `guided` chunk"),
       {{"cipher.rekey.every", "", "Key interval",
         "Bus cycles between broadcasts of a new key, while the threads work"},
        type::cycles(1),
        [](Point& point, const auto& every) { point.cipher.job.rekey_every = every; }},
       {{"cipher.rekey.algorithm", "apoc", "Algorithm",
         "The broadcast of those keys, and of the first"},
        type::broadcast_algorithm(),
        [](Point& point, const auto& name) { point.cipher.job.key_broadcast = name; }}},
      complete_cipher};
}

}  // namespace mpesim
