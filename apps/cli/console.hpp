#pragma once

#include <string_view>

#include <inlay/result.hpp>

namespace inlay::cli {

enum class Exit { done = 0, failed = 1, wrong_usage = 2 };

/// To standard error, as it is. It takes nothing from the heap.
void print_message(std::string_view text);

/// Writes each line of `text` to standard error, after the program's name and the label.
void print_lines(std::string_view label, std::string_view text);

/// Prints the error, and returns the exit status that goes with it.
Exit fail(const Error& error);

/// Writes a command's result to standard output. Being unable to is a failure.
Exit print_result(std::string_view text);

}  // namespace inlay::cli
