#pragma once

#include <string>
#include <string_view>

namespace inlay::detail {

/// What a file's name suggests. Content has the last word on what type an image is; the name says
/// only whether failing to read it is an error.
enum class FileKind {
    image,
    /// An image of a type that Inlay cannot read.
    foreign_image,
    /// An image that its name hides.
    hidden_image,
    /// Other hidden files, backups and resource forks.
    clutter,
    unknown,
};

FileKind kind_of(std::string_view file_name);

/// In lower case, with its dot.
std::string extension_of(std::string_view file_name);

}  // namespace inlay::detail
