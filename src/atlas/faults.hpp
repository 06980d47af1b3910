#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

#include <inlay/atlas.hpp>

namespace inlay::detail {

/// Gathers problems, so that one run can report them all.
class Faults {
public:
    void add(const Error& error);

    [[nodiscard]] bool any() const { return !error_.message.empty(); }
    /// The first one's code, and a line for each.
    [[nodiscard]] const Error& error() const { return error_; }

private:
    Error error_;
};

/// Its file, or failing that its name, for a message.
std::string subject_of(const Sprite& sprite);

/// Puts what an error concerns before its cause and remedy.
Error about(const std::filesystem::path& file, Error error);
Error about(const Sprite& sprite, Error error);

/// "FILE: cannot be read (cause); remedy", with `verb` for "read".
Error io_error(const std::filesystem::path& file, std::string_view verb, std::error_code cause);

}  // namespace inlay::detail
