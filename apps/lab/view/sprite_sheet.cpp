#include "view/sprite_sheet.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include <SDL_opengl.h>
#include <SDL_video.h>

#include "view/palette.hpp"

namespace inlay::lab {
namespace {

std::array<Vec2, 4> corners_of(Box box) {
    return {{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}};
}

}  // namespace

SpriteSheet::SpriteSheet(Atlas atlas) : atlas_(std::move(atlas)) {
    const Image page = atlas_.pages.front().render();
    glGenTextures(1, &texture_);
    glBindTexture(GL_TEXTURE_2D, texture_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, page.size().width, page.size().height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, page.pixels().data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    // At the next level the padding would no longer keep neighbours apart.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 3);
    // Not every system's OpenGL library exports what came after version 1.1.
    reinterpret_cast<PFNGLGENERATEMIPMAPPROC>(SDL_GL_GetProcAddress("glGenerateMipmap"))(
        GL_TEXTURE_2D);
}

SpriteSheet::~SpriteSheet() {
    glDeleteTextures(1, &texture_);
}

void SpriteSheet::draw(const Canvas& canvas, std::string_view name, Vec2 position, float width,
                       float angle, float opacity) const {
    const Frame* const frame = atlas_.find(name);
    if (frame == nullptr) return;
    const Vec2 source = to_vector(frame->source_size);
    const Vec2 down = direction(angle) * (-width / source.x);
    const Vec2 right{down.y, -down.x};

    auto corners = corners_of(
        to_box({frame->offset.x, frame->offset.y, frame->rect.width, frame->rect.height}));
    for (Vec2& corner : corners) {
        const auto [x, y] = corner - (source * 0.5F);
        corner = position + (right * x) + (down * y);
    }
    draw_quad(canvas, *frame, corners, opacity);
}

void SpriteSheet::stretch(const Canvas& canvas, const Frame& frame, Box box, bool is_turned) const {
    auto corners = corners_of(box);
    if (is_turned) std::ranges::rotate(corners, corners.begin() + 1);
    draw_quad(canvas, frame, corners, 1);
}

void SpriteSheet::draw_quad(const Canvas& canvas, const Frame& frame, std::array<Vec2, 4> corners,
                            float opacity) const {
    const Vec2 page = to_vector(atlas_.pages.front().size);
    const auto texels = corners_of(to_box(frame.rect));
    const auto at = [&](int corner) { return to_imgui(canvas.to_window(corners[corner])); };
    const auto uv = [&](int corner) {
        return ImVec2{texels[corner].x / page.x, texels[corner].y / page.y};
    };
    canvas.list().AddImageQuad(std::bit_cast<ImTextureID>(std::uintptr_t{texture_}), at(0), at(1),
                               at(2), at(3), uv(0), uv(1), uv(2), uv(3),
                               packed(faded(hex(0xFFFFFF), opacity)));
}

}  // namespace inlay::lab
