#include "support/allocations.hpp"

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>

namespace {

std::atomic<std::size_t> allocations = 0;
std::atomic<std::size_t> live = 0;
std::atomic<std::size_t> last_allowed = inlay::test::unlimited;

/// Not every system has `aligned_alloc`, so the address to free is kept just before the memory.
void* counted(std::size_t size, std::size_t alignment) {
    if (++allocations > last_allowed) return nullptr;
    ++live;
    auto* const start = static_cast<char*>(std::malloc(size + alignment + sizeof(void*)));
    if (start == nullptr) std::abort();
    char* memory = start + sizeof(void*);
    memory += (alignment - (reinterpret_cast<std::uintptr_t>(memory) % alignment)) % alignment;
    std::memcpy(memory - sizeof(void*), static_cast<const void*>(&start), sizeof(void*));
    return memory;
}

void* or_throw(void* memory) {
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}

void release(void* memory) {
    if (memory == nullptr) return;
    --live;
    void* start = nullptr;
    std::memcpy(static_cast<void*>(&start), static_cast<char*>(memory) - sizeof(void*),
                sizeof(void*));
    std::free(start);
}

}  // namespace

std::size_t inlay::test::allocation_count() {
    return allocations;
}

std::size_t inlay::test::live_allocation_count() {
    return live;
}

void inlay::test::allow_allocations(std::size_t count) {
    last_allowed = allocations + count;
}

void* operator new(std::size_t size) {
    return or_throw(counted(size, alignof(std::max_align_t)));
}
void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    return counted(size, alignof(std::max_align_t));
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    return or_throw(counted(size, static_cast<std::size_t>(alignment)));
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
