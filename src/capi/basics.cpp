#include <array>

#include <inlay/version.hpp>

#include "capi/boundary.hpp"

namespace capi = inlay::detail::capi;

const char* inlay_version() {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is a view of a literal.
    return inlay::version.data();
}

const char* inlay_status_name(inlay_status status) {
    constexpr std::array names = {"ok",        "none",           "refused",      "invalid argument",
                                  "too large", "limit exceeded", "out of memory"};
    return status >= 0 && status < std::ssize(names) ? names[status] : "unknown";
}

inlay_status inlay_workers_create(int32_t threads, inlay_workers** workers) {
    return capi::create(true, workers, [&] { return new inlay_workers{inlay::Workers(threads)}; });
}

void inlay_workers_destroy(inlay_workers* workers) {
    delete workers;
}
