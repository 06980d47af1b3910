#include "spatial/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <string_view>

namespace inlay::bench {

namespace {

constexpr double panel_width = 190;
constexpr double panel_gap = 34;
constexpr double margin_left = 56;
constexpr double plot_top = 84;
constexpr double plot_height = 200;
constexpr std::string_view workers_colour = "#1f6fb5";
constexpr std::string_view fresh_colour = "#d1651b";

class SweepPlot {
public:
    explicit SweepPlot(std::span<const DepthSweep> sweeps) {
        for (const DepthSweep& sweep : sweeps)
            top_speed_ = std::max(top_speed_, std::ceil(std::ranges::max(sweep.with_workers)));
        const double width =
            margin_left + (static_cast<double>(sweeps.size()) * (panel_width + panel_gap));
        add(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} 336" width="{0}" height="336" font-family="sans-serif" font-size="12" fill="#333">)",
            width);
        add(R"(<rect width="100%" height="100%" fill="white"/>)");
        add(R"(<text x="16" y="24" font-size="15" font-weight="bold">Quadtree::update: speed over one thread</text>)");
        add(R"(<text x="16" y="44" fill="{}">&#9679; long-lived workers</text>)", workers_colour);
        add(R"(<text x="166" y="44" fill="{}">&#9679; threads started each frame</text>)",
            fresh_colour);
        for (int step = 0; step <= 4; ++step) {
            const double speed = top_speed_ * step / 4;
            add(R"(<text x="{}" y="{:.1f}" text-anchor="end">{}x</text>)", margin_left - 12,
                y(speed) + 4, speed);
        }
        for (double left = margin_left; const DepthSweep& sweep : sweeps) {
            add_panel(sweep, left);
            left += panel_width + panel_gap;
        }
        add("</svg>");
    }

    std::string svg;

private:
    template <class... Arguments>
    void add(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        svg += fmt::format(format, std::forward<Arguments>(arguments)...) + '\n';
    }

    [[nodiscard]] double y(double speed) const {
        return plot_top + (plot_height * (1 - (speed / top_speed_)));
    }

    void add_panel(const DepthSweep& sweep, double left) {
        const double middle = left + (panel_width / 2);
        const double bottom = plot_top + plot_height;
        const double step = panel_width / static_cast<double>(sweep.with_workers.size() - 1);
        add(R"(<text x="{}" y="{}" text-anchor="middle" font-weight="bold">{} items</text>)",
            middle, plot_top - 10, fmt::group_digits(sweep.items));
        add(R"(<text x="{}" y="{}" text-anchor="middle">parallel_depth</text>)", middle,
            bottom + 38);
        for (int line = 0; line <= 4; ++line) {
            add(R"(<path d="M{} {:.1f}h{}" stroke="#e2e2e2"/>)", left, y(top_speed_ * line / 4),
                panel_width);
        }
        add(R"(<path d="M{} {:.1f}h{}" stroke="#888"/>)", left, y(1), panel_width);
        for (int i = 0; i < std::ssize(sweep.with_workers); ++i) {
            add(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{}</text>)", left + (step * i),
                bottom + 18, i - 1);
        }
        add_line(sweep.with_fresh_threads, left, step, fresh_colour);
        add_line(sweep.with_workers, left, step, workers_colour);
    }

    void add_line(std::span<const double> speeds, double x, double step, std::string_view colour) {
        std::string points;
        for (const double speed : speeds) {
            add(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3" fill="{}"/>)", x, y(speed), colour);
            points += fmt::format("{:.1f},{:.1f} ", x, y(speed));
            x += step;
        }
        add(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="2"/>)", points, colour);
    }

    double top_speed_ = 2;
};

}  // namespace

std::string plot_sweeps(std::span<const DepthSweep> sweeps) {
    return SweepPlot(sweeps).svg;
}

}  // namespace inlay::bench
