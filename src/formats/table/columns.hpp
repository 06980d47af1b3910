#pragma once

// Which cell of a row is which: by a header's titles, or without one by what the cells hold.

#include <optional>
#include <string>
#include <vector>

#include <inlay/result.hpp>

#include "formats/table/cells.hpp"
#include "formats/table/rows.hpp"

namespace inlay::detail {

/// A row's cells by meaning, still as text. Empty where there is none.
struct SizeCells {
    std::string name;
    std::string width;
    std::string height;
    std::string count;
};

class Header {
public:
    /// Nothing unless the row has titles for both sides.
    static std::optional<Header> in(const Row& row);

    [[nodiscard]] bool has_a_title_twice() const;
    /// The titles of columns that are not read.
    [[nodiscard]] std::vector<std::string> unknown_titles() const;
    [[nodiscard]] bool is_repeated_by(const Row& row) const;

    [[nodiscard]] Result<SizeCells> read(Row row) const;

private:
    Cells titles_;
    std::vector<Field> fields_;
};

/// Reads a width and a height, then perhaps a count, with perhaps a name before or after.
class Guesser {
public:
    /// Shown every row first, it learns where names stand, so that a name may be a number.
    void study(const Row& row);

    [[nodiscard]] Result<SizeCells> read(const Row& row) const;

private:
    /// Empty columns at the left of a spreadsheet.
    std::optional<std::size_t> indent_;
    /// Of the first row with a name: its number of cells, and where the name is.
    std::size_t named_length_ = 0;
    std::size_t name_at_ = 0;
};

}  // namespace inlay::detail
