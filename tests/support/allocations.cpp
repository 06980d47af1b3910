#include "support/allocations.hpp"

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>

namespace {

std::atomic<std::size_t> allocations = 0;

/// Not every system has `aligned_alloc`, so the address to free is kept just before the memory.
void* counted(std::size_t size, std::size_t alignment) {
    ++allocations;
    auto* const start = static_cast<char*>(std::malloc(size + alignment + sizeof(void*)));
    if (start == nullptr) std::abort();
    char* memory = start + sizeof(void*);
    memory += (alignment - (reinterpret_cast<std::uintptr_t>(memory) % alignment)) % alignment;
    std::memcpy(memory - sizeof(void*), static_cast<const void*>(&start), sizeof(void*));
    return memory;
}

void release(void* memory) {
    if (memory == nullptr) return;
    void* start = nullptr;
    std::memcpy(static_cast<void*>(&start), static_cast<char*>(memory) - sizeof(void*),
                sizeof(void*));
    std::free(start);
}

}  // namespace

std::size_t inlay::test::allocation_count() {
    return allocations;
}

void* operator new(std::size_t size) {
    return counted(size, alignof(std::max_align_t));
}
void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    return counted(size, alignof(std::max_align_t));
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    return counted(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* memory) noexcept {
    release(memory);
}
void operator delete(void* memory, std::size_t) noexcept {
    release(memory);
}
void operator delete(void* memory, std::align_val_t) noexcept {
    release(memory);
}
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept {
    release(memory);
}
