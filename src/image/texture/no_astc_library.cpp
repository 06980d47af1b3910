// For a build with INLAY_ASTC off, or without astcenc's header.

#include "core/error.hpp"
#include "image/texture/astc.hpp"

namespace inlay::detail::texture::astc {

Result<void> check_available() {
#ifdef __EMSCRIPTEN__
    constexpr const char* remedy = "use BC7, or build Inlay from source with astcenc";
#else
    constexpr const char* remedy =
        "use BC7, or install astcenc's library and header (libastcenc-dev on Debian and Ubuntu) "
        "and build Inlay from source with -DINLAY_ASTC=ON";
#endif
    return make_error(Code::invalid_input, "this build of Inlay has no ASTC", remedy);
}

int library_version() {
    return 0;
}

Result<std::unique_ptr<BlockEncoder>> make_encoder(const BlockFormat&, BlockOptions) {
    return check_available().error();
}

Result<void> decode(const BlockFormat&, bool, ByteSpan, Size, std::span<Rgba>) {
    return check_available();
}

}  // namespace inlay::detail::texture::astc
