#pragma once

// What the WebAssembly build asks of Node's file system. web/src/command/disk.ts implements it.
// A negative result is minus an `errno`.

#include <cstddef>
#include <string>

namespace inlay::detail::host {

struct Status {
    /// As in `st_mode`.
    double mode;
    double size;
    double inode;
    /// Milliseconds since 1970.
    double modified;
    double changed;
};

extern "C" {

bool host_is_windows();

/// These three return the length of a text, which `host_take_text` then copies.
int host_path_query(const char* path, int query);
/// Each entry is `f` for a file, `d` for a folder or `?`, then its name, then a slash.
int host_list(const char* folder, std::size_t max_entries);
int host_special_path(int which);
void host_take_text(char* text);

int host_stat(const char* path, bool follows_links, Status* status);
int host_fstat(int descriptor, Status* status);
bool host_is_same_file(const char* a, const char* b);
/// Reads until `size` bytes or the end.
double host_read_at(int descriptor, void* bytes, std::size_t size, double offset);

int host_make_folder(const char* folder);
int host_back_up(const char* file, const char* backup);
int host_rename(const char* from, const char* to);
int host_touch(const char* file);
int host_remove(const char* path, bool in_depth);

/// Returns a number for `host_unlock`.
int host_lock(const char* folder);
void host_unlock(int lock);
}

enum PathQuery { absolute_path, real_path, link_text };
enum SpecialPath { program_file, user_cache_folder };

/// Empty for a failure.
inline std::string take_text(int length) {
    std::string text(length > 0 ? length : 0, '\0');
    if (length > 0) host_take_text(text.data());
    return text;
}

}  // namespace inlay::detail::host
