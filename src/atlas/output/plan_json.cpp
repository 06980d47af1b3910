#include "atlas/output/plan_json.hpp"

#include <array>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/frame_mesh.hpp"
#include "mesh/pieces.hpp"
#include "text/escape.hpp"

namespace inlay::detail {
namespace {

/// How each piece gets from the source to the page, and its triangles there.
std::string mesh_json(const FrameMesh& mesh) {
    const auto pieces = pieces_of(mesh.vertices, mesh.page_vertices, mesh.triangles);
    std::vector<std::string> items;
    for (const auto& [motion, triangles] : pieces.value_or(std::vector<MeshPiece>{})) {
        std::vector<int> corners;
        for (const TriangleIndices& triangle : triangles) {
            for (const Point corner : corners_of(triangle, mesh.page_vertices))
                corners.insert(corners.end(), {corner.x, corner.y});
        }
        items.push_back(fmt::format(R"({{"turns":{},"x":{},"y":{},"triangles":[{}]}})",
                                    motion.quarter_turns, motion.offset.x, motion.offset.y,
                                    fmt::join(corners, ",")));
    }
    return fmt::format(R"({{"vertices":{},"pieces":[{}]}})", mesh.vertices.size(),
                       joined(items, ","));
}

std::string frame_json(const Plan& plan, const SpriteSet& sprites, std::size_t index,
                       bool with_source) {
    const Frame& frame = plan.frames[index];
    const auto [x, y, width, height] = frame.rect;
    const int turns = frame.counter_clockwise ? -1 : 1;
    std::string text = fmt::format(
        R"({{"name":{},"page":{},"x":{},"y":{},"width":{},"height":{},"turns":{},"left":{},)"
        R"("top":{},"sourceWidth":{},"sourceHeight":{},"region":{})",
        json_string(frame.name), frame.page, x, y, width, height, frame.rotated ? turns : 0,
        frame.offset.x, frame.offset.y, frame.source_size.width, frame.source_size.height,
        frame.region);
    if (frame.pivot)
        text +=
            fmt::format(R"(,"pivot":[{},{}])", decimal(frame.pivot->x), decimal(frame.pivot->y));
    if (frame.nine_slice) {
        const auto [left, top, right, bottom] = frame.nine_slice->border;
        text += fmt::format(R"(,"nineSlice":[{},{},{},{}])", left, top, right, bottom);
    }
    if (frame.mesh) text += R"(,"mesh":)" + mesh_json(*frame.mesh);
    if (with_source) {
        text += fmt::format(
            R"(,"label":{},"originalName":{},"source":{})", json_string(plan.names->labels[index]),
            json_string(sprites[index].source_name()), json_string(sprites.file_of(index)));
    } else {
        const SpriteRecord& stored = sprites[plan.regions[frame.region].sprite];
        text += fmt::format(R"(,"clearPixels":{})", stored.scaled[plan.variant].clear_pixels);
    }
    return text + "}";
}

std::string animation_json(const Animation& animation) {
    constexpr std::array directions = {"forward", "reverse", "ping-pong", "reverse ping-pong"};
    const Clip cycle = cycle_of(animation);
    std::vector<std::size_t> frames;
    std::vector<std::string> durations;
    for (const Clip::Step& step : cycle.steps) {
        frames.push_back(step.frame);
        durations.push_back(decimal(cycle.milliseconds(step)));
    }
    return fmt::format(R"({{"name":{},"frames":[{}],"fps":{},"direction":"{}","repeat":{},)"
                       R"("cycle":[{}],"durations":[{}],"steps":{}}})",
                       json_string(animation.name), fmt::join(animation.frames, ","),
                       decimal(animation.fps),
                       directions[static_cast<std::size_t>(animation.direction)], animation.repeat,
                       fmt::join(frames, ","), joined(durations, ","), total_steps(animation));
}

/// Empty for a page that has lost nothing.
std::string loss_member(const EncodedPage& page) {
    if (!page.lossy || !std::isfinite(page.lossy->loss.psnr)) return "";
    const auto& [psnr, max_error, worst_sprite, worst_sprite_psnr] = page.lossy->loss;
    const std::string worst = worst_sprite.empty()
                                  ? ""
                                  : fmt::format(R"(,"worstSprite":{{"name":{},"psnr":{:.2f}}})",
                                                json_string(worst_sprite), worst_sprite_psnr);
    return fmt::format(R"(,"loss":{{"psnr":{:.2f},"maxError":{}{}}})", psnr, max_error, worst);
}

std::string page_json(Size size, const EncodedPage& page, const OutputFile& file) {
    const std::uint64_t gpu_bytes =
        page.lossy ? page.lossy->gpu_bytes : static_cast<std::uint64_t>(4 * size.area());
    return fmt::format(R"({{"file":{},"width":{},"height":{},"bytes":{},"gpuBytes":{}{}}})",
                       json_string(file.name), size.width, size.height, file.bytes.size(),
                       gpu_bytes, loss_member(page));
}

}  // namespace

std::string plan_json(const Plan& plan, const SpriteSet& sprites,
                      std::span<const EncodedPage> pages, std::span<const OutputFile> files,
                      bool with_sources) {
    const auto list = [](std::size_t count, const auto& item_at) {
        std::string text;
        for (std::size_t index = 0; index < count; ++index)
            text.append(index > 0 ? ",\n" : "").append(item_at(index));
        return text;
    };
    const std::vector<Animation>& animations = plan.names->animations;
    return fmt::format(
        R"({{"scale":{},"occupancy":{},"pages":[{}],"frames":[{}],"animations":[{}]}})",
        decimal(plan.scale), decimal(plan.occupancy()),
        list(plan.pages.size(),
             [&](std::size_t i) { return page_json(plan.pages[i].size, pages[i], files[i]); }),
        list(plan.frames.size(),
             [&](std::size_t i) { return frame_json(plan, sprites, i, with_sources); }),
        list(animations.size(), [&](std::size_t i) { return animation_json(animations[i]); }));
}

std::vector<std::string> plans_json(std::span<const Plan> plans, const SpriteSet& sprites,
                                    std::span<const EncodedPage> pages, const AtlasFiles& atlas) {
    std::vector<std::string> texts;
    for (std::size_t first = 0; const Plan& plan : plans) {
        texts.push_back(plan_json(plan, sprites, pages.subspan(first),
                                  std::span(atlas.files).subspan(first), true));
        first += plan.pages.size();
    }
    return texts;
}

}  // namespace inlay::detail
