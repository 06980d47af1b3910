#pragma once

// What one cell of a table of sizes can say.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <inlay/result.hpp>

namespace inlay::detail {

/// What a column holds. `label` is a name to fall back on, such as an id.
enum class Field { width, height, size, name, label, count, other };

Field field_titled(std::string_view title);

/// Whether a cell is meant as a number, even one that is no use as a size.
bool is_numeric(std::string_view cell);

/// The two halves of "64x32".
std::optional<std::pair<std::string_view, std::string_view>> sides_in(std::string_view cell);

/// A whole number, however a spreadsheet spells it. The error is worded to follow the field's name.
/// Only where `commas_group` can a comma be trusted to stand between thousands.
Result<std::int64_t> whole_number_in(std::string_view cell, bool commas_group);

}  // namespace inlay::detail
