#include "image/resample.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

namespace inlay::detail {
namespace {

/// Premultiplied, in linear light, with alpha from 0 to 255.
using Light = std::array<float, 4>;

class SrgbTables {
public:
    SrgbTables() {
        for (std::size_t level = 0; level < light_.size(); ++level) {
            light_[level] = decode(static_cast<double>(level));
            upper_ends_[level] = decode(static_cast<double>(level) + 0.5);
        }
        for (std::size_t step = 0; step < first_guesses_.size(); ++step)
            first_guesses_[step] =
                search(static_cast<float>(step) / steps, step > 0 ? first_guesses_[step - 1] : 0);
    }

    [[nodiscard]] Light light_of(Rgba pixel) const {
        const auto alpha = static_cast<float>(pixel.a);
        return {light_[pixel.r] * alpha, light_[pixel.g] * alpha, light_[pixel.b] * alpha, alpha};
    }

    [[nodiscard]] Rgba pixel_of(const Light& light) const {
        const float alpha = light[3];
        if (alpha < 0.5F) return {};
        const auto level = [&](float premultiplied) {
            const float value = std::min(premultiplied / alpha, 1.0F);
            return search(value, first_guesses_[static_cast<std::size_t>(value * steps)]);
        };
        return {level(light[0]), level(light[1]), level(light[2]),
                static_cast<std::uint8_t>(std::min(alpha + 0.5F, 255.0F))};
    }

private:
    static constexpr std::size_t steps = 4096;

    /// Rounding to a float hides any difference between two libraries' `pow`.
    static float decode(double level) {
        const double value = level / 255;
        return static_cast<float>(value <= 0.04045 ? value / 12.92
                                                   : std::pow((value + 0.055) / 1.055, 2.4));
    }

    [[nodiscard]] std::uint8_t search(float value, std::uint8_t level) const {
        while (value >= upper_ends_[level]) ++level;
        return level;
    }

    std::array<float, 256> light_{};
    /// The last is above 1.
    std::array<float, 256> upper_ends_{};
    std::array<std::uint8_t, steps + 1> first_guesses_{};
};

struct Tap {
    int source;
    float weight;
};

/// For each of `to` rows or columns, those of `from` that it mixes.
std::vector<std::vector<Tap>> taps_between(int from, int to, bool wraps) {
    std::vector<std::vector<Tap>> taps(static_cast<std::size_t>(to));
    const auto share = [](int part, int whole) {
        return static_cast<float>(part) / static_cast<float>(whole);
    };
    for (int target = 0; target < to; ++target) {
        if (to <= from) {
            // In units in which a source pixel is `to` long, and a target pixel `from`.
            const int start = target * from;
            for (int source = start / to; source * to < start + from; ++source) {
                const int covered =
                    std::min(start + from, (source + 1) * to) - std::max(start, source * to);
                taps[target].push_back({source, share(covered, from)});
            }
            continue;
        }
        // The target's centre, from that of the pixel before the first, in halves of those units.
        const int centre = (((2 * target) + 1) * from) + to;
        const int after = centre / (2 * to);
        const float weight = share(centre % (2 * to), 2 * to);
        const auto inside = [&](int at) {
            const int edge = std::clamp(at, 0, from - 1);
            return wraps && at != edge ? from - 1 - edge : edge;
        };
        taps[target] = {{inside(after - 1), 1 - weight}, {inside(after), weight}};
    }
    return taps;
}

void add_light(Light& sum, const Light& light, float weight) {
    for (std::size_t channel = 0; channel < sum.size(); ++channel)
        sum[channel] += light[channel] * weight;
}

}  // namespace

Image resample_nearest(const Image& image, Size size) {
    const auto under = [](int index, int from, int to) {
        return ((2 * index) + 1) * from / (2 * to);
    };
    Image result(size);
    for (int y = 0; y < size.height; ++y) {
        const auto row = image.view().row(under(y, image.size().height, size.height));
        for (int x = 0; x < size.width; ++x)
            result.at(x, y) = row[under(x, image.size().width, size.width)];
    }
    return result;
}

Image resample_smoothly(const Image& image, Size size, bool wraps) {
    static const SrgbTables srgb;
    const auto across = taps_between(image.size().width, size.width, wraps);
    const auto down = taps_between(image.size().height, size.height, wraps);
    Image result(size);
    std::vector<Light> row(static_cast<std::size_t>(image.size().width));
    for (int y = 0; y < size.height; ++y) {
        std::ranges::fill(row, Light{});
        for (const auto [source, weight] : down[y]) {
            for (std::size_t x = 0; const Rgba pixel : image.view().row(source))
                add_light(row[x++], srgb.light_of(pixel), weight);
        }
        for (int x = 0; x < size.width; ++x) {
            Light sum{};
            for (const auto [source, weight] : across[x]) add_light(sum, row[source], weight);
            result.at(x, y) = srgb.pixel_of(sum);
        }
    }
    return result;
}

}  // namespace inlay::detail
