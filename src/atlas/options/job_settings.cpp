#include "atlas/options/job_settings.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "atlas/model/context.hpp"
#include "atlas/options/mesh_options.hpp"
#include "atlas/options/name_options.hpp"
#include "atlas/options/option_rows.hpp"
#include "atlas/options/page_options.hpp"
#include "atlas/output/atlas_files.hpp"
#include "atlas/output/page_encoders.hpp"
#include "formats/map_names.hpp"
#include "text/diagnostics.hpp"
#include "text/escape.hpp"

namespace inlay {
namespace detail {
namespace {

Error option_error(std::string cause, std::string remedy) {
    return make_error(Code::invalid_option, std::move(cause), std::move(remedy));
}

Result<void> check_page_size(const AtlasOptions& options) {
    const Size page = largest_page_of(options);
    if (Size{1, 1}.fits_in(page) && page.fits_in({max_image_side, max_image_side})) return {};
    return option_error(fmt::format("a page size of {} is out of range", to_text(page)),
                        fmt::format("use 1 to {} pixels a side", max_image_side));
}

Result<void> check_scales_differ(std::span<const double> scales) {
    // As file names spell them.
    std::set<std::string> seen;
    for (const double scale : scales) {
        if (!seen.insert(decimal(scale)).second)
            return option_error(fmt::format("the scale {} is given twice", scale), "drop one");
    }
    return {};
}

Result<void> check_format_supports(const AtlasOptions& options, const FormatSpec& format) {
    const auto refuse = [&](std::string_view cause, std::string remedy) {
        return option_error(fmt::format("{} {}", format.engine, cause), std::move(remedy));
    };
    if (format.rotation == Rotation::never && rotates_some(options) &&
        !(format.has_mesh_uvs() && traces_some(options))) {
        return refuse("cannot draw rotated sprites",
                      options.rotate ? "drop `rotate`" : "drop `rotate` from the rules");
    }
    if (format.trimming == Trimming::never && trims_some(options)) {
        return refuse("cannot draw trimmed sprites in their place",
                      trims(options) ? "drop `trim`" : "drop `trim` from the rules");
    }
    if (format.is_tileset && options.strategy != Strategy::grid &&
        options.strategy != AtlasOptions{}.strategy)
        return refuse("finds a tile by its place in a grid", "drop `strategy`");
    if (!format.supports_premultiplied && options.alpha == Alpha::premultiply &&
        !needs_premultiplied_pages(options, format) && !options.custom_loader) {
        return refuse(
            "expects straight alpha, and would draw premultiplied pages too dark",
            "choose another `alpha`, or if the game allows for that, use `custom_loader = true`");
    }
    return {};
}

Result<void> check_combinations(const AtlasJob& job) {
    const AtlasOptions& options = job.options;
    if (!options.map_pages.empty() && options.map_pages.size() != options.maps.size()) {
        return option_error("the maps and their pages differ in number",
                            "give one suffix in `map_pages` for each in `maps`");
    }
    if (!options.maps.empty() &&
        (options.inner_padding > 0 || options.sprite_multiple != Size{1, 1})) {
        return option_error("sprites that have maps cannot be enlarged",
                            "drop `inner_padding` and `sprite_multiple`, or `maps`");
    }
    if (job.keep_layout && options.crop == Crop::keep_offset) {
        return option_error("sprites that reach past their sources' sizes cannot be read back",
                            "drop `keep_layout`, or change `crop`");
    }
    if (!page_names_of(options).empty() && (interlocks(options) || uses_grid(options))) {
        return option_error("named pages cannot be interlocked or laid out in a grid",
                            "use `one_page` in place of `page`");
    }
    return {};
}

/// Compares paths as they are spelt.
bool lies_in_any(std::string_view path, const InputSet& inputs) {
    for (; !inputs.contains(path); path = path.substr(0, path.rfind('/'))) {
        if (path.find('/') == std::string_view::npos) return false;
    }
    return true;
}

InputSet inputs_of_rule(const Rule& rule) {
    InputSet inputs;
    for (const fs::path& input : rule.inputs) {
        const std::string path = utf8_of(input);
        inputs.insert(path.substr(0, path.find_last_not_of('/') + 1));
    }
    return inputs;
}

void apply_rule(const Rule& rule, std::size_t index, SpriteSettings& settings) {
    settings.trim = rule.trim.value_or(settings.trim);
    settings.rotate = rule.rotate.value_or(settings.rotate);
    settings.extrude = rule.extrude.value_or(settings.extrude);
    settings.wrap = rule.wrap.value_or(settings.wrap);
    settings.reads_guides = rule.nine_slice.value_or(settings.reads_guides);
    settings.fps = rule.fps.value_or(settings.fps);
    settings.loops = rule.loop.value_or(settings.loops);
    settings.trim_margin = rule.trim_margin.value_or(settings.trim_margin);
    settings.has_mesh = rule.mesh.value_or(settings.has_mesh);
    settings.vertex_cost = rule.vertex_cost.value_or(settings.vertex_cost);
    settings.max_vertices = rule.max_vertices.value_or(settings.max_vertices);
    if (rule.pivot) settings.pivot = rule.pivot;
    settings.scale = rule.sprite_scale.value_or(settings.scale);
    if (rule.page) settings.page_name_rule = index;
    if (rule.border || rule.nine_slice == false) {
        settings.border = rule.border;
        settings.center.reset();
    }
    if (const std::optional<Rect> center = rule.nine_slice_center) {
        settings.border = Insets{center->x, center->y};
        settings.center = center->size();
    }
    if (rule.one_page) settings.page_rule = *rule.one_page ? std::optional(index) : std::nullopt;
}

}  // namespace

Result<JobSettings> JobSettings::from(AtlasJob job) {
    const JobFormat job_format = assumed_format(job);
    return from(std::move(job), job_format);
}

Result<JobSettings> JobSettings::from(AtlasJob job, const JobFormat& job_format) {
    if (!job.template_file.empty() && job.options.format != AtlasOptions{}.format)
        return format_beside_template();
    job.scales = scales_of(job);
    const AtlasOptions& options = job.options;
    Result<void> checked = check_page_size(options);
    if (checked) checked = check_each_option(job);
    if (checked) checked = check_scales_differ(job.scales);
    if (!checked) return checked.error();

    const FormatSpec& format = *job_format.spec;
    if (format.trimming != Trimming::by_default) job.options.trim = options.trim.value_or(false);
    checked = check_mesh_options(options, format);
    if (checked) checked = check_combinations(job);
    if (checked) checked = check_format_supports(options, format);
    if (checked) checked = settle_page_options(job.options, format);
    if (!checked) return checked.error();

    const ImageEncoder& encoder = *encoder_of(options.image_format);
    if (uses_grid(options)) {
        job.options.strategy = Strategy::grid;
        job.options.dedupe = false;
    }
    Result<Spacing> spacing =
        Spacing::from(options, encoder.max_side, rotates_some(options) && !uses_grid(options));
    if (!spacing) return spacing.error();

    // A mip level mixes hidden colour into what shows.
    const bool has_mips = options.mip_levels > 0;
    const Alpha alpha = options.alpha.value_or(has_mips ? Alpha::bleed : format.default_alpha);
    const Filter filter = options.filter.value_or(has_mips ? Filter::mipmap : Filter::linear);
    std::vector<std::vector<std::string>> globs(options.rules.size());
    std::ranges::transform(options.rules, globs.begin(), &Rule::match);
    std::vector<InputSet> inputs(options.rules.size());
    std::ranges::transform(options.rules, inputs.begin(), inputs_of_rule);
    return JobSettings{std::move(job),
                       format,
                       encoder,
                       std::move(*spacing),
                       alpha,
                       filter,
                       GlobIndex(std::move(globs)),
                       std::move(inputs),
                       job_format};
}

Result<JobSettings> JobSettings::from_whole_job(const AtlasJob& job, const JobFormat& job_format) {
    Result<JobSettings> settings = from(job, job_format);
    if (!settings) return settings;
    Result<void> checked = check_output_for(job.output, job_format.spec);
    if (checked) checked = check_name_options(job, settings->format);
    return checked ? std::move(settings) : checked.error();
}

std::vector<std::size_t> JobSettings::rules_for(std::string_view sprite,
                                                const Source& source) const {
    std::vector<std::size_t> rules = rule_globs.matching(sprite);
    if (sprite != source.name) {
        std::ranges::set_union(std::exchange(rules, {}), rule_globs.matching(source.name),
                               std::back_inserter(rules));
    }
    std::erase_if(rules, [&](std::size_t rule) {
        return !rule_inputs[rule].empty() && !lies_in_any(source.path, rule_inputs[rule]);
    });
    return rules;
}

SheetSettings JobSettings::for_source(const Source& source) const {
    if (!has_sheets || is_nine_patch_name(source.name)) return {};
    const AtlasOptions& options = job.options;
    SheetSettings sheet = {options.grid, options.grid_margin, options.grid_spacing};
    for (const std::size_t index : rules_for(source.name, source)) {
        const Rule& rule = options.rules[index];
        sheet = {rule.grid.value_or(sheet.grid), rule.grid_margin.value_or(sheet.margin),
                 rule.grid_spacing.value_or(sheet.spacing)};
    }
    return sheet;
}

bool JobSettings::keeps_nine_slice(std::string_view sprite, const Source& source) const {
    bool keeps_it = job.options.nine_slice;
    for (const std::size_t index : rules_for(sprite, source))
        keeps_it = job.options.rules[index].nine_slice.value_or(keeps_it);
    return keeps_it || source.importer == nullptr;
}

SpriteSettings JobSettings::for_sprite(const Sprite& sprite, const Source& source) const {
    const AtlasOptions& options = job.options;
    SpriteSettings settings;
    settings.trim = trims(options);
    settings.rotate = options.rotate;
    settings.extrude = options.extrude;
    settings.pivot = sprite.pivot ? sprite.pivot : options.pivot;
    settings.reads_guides = options.nine_slice;
    settings.fps = options.fps;
    settings.loops = options.loop;
    settings.trim_margin = options.trim_margin;
    settings.has_mesh = options.mesh || interlocks(options);
    settings.vertex_cost = options.vertex_cost;
    settings.max_vertices = options.max_vertices;
    for (const std::size_t index : rules_for(sprite.name, source))
        apply_rule(options.rules[index], index, settings);

    settings.reads_guides =
        settings.reads_guides && !sprite.nine_slice && is_nine_patch_name(sprite.name);
    if (source.may_be_ninth_frame && !settings.border)
        settings.may_have_guides = std::exchange(settings.reads_guides, false);
    if (sprite.nine_slice || settings.reads_guides || settings.border) settings.make_nine_slice();
    if (settings.wrap || !format.has_meshes) settings.has_mesh = false;
    if (format.rotation == Rotation::never && !(settings.has_mesh && format.has_mesh_uvs()))
        settings.rotate = false;
    // An engine turns a sprite back, but not the directions that its normals point in.
    for (std::size_t map = 0; settings.rotate && map < options.maps.size(); ++map) {
        settings.rotate =
            !(source.map_at(map) || has_map(sprite, map)) || !is_normal_map(options.maps[map]);
    }
    if (settings.wrap) {
        settings.trim = false;
        settings.extrude = std::max(settings.extrude, 1);
    }
    return settings;
}

std::vector<double> scales_of(const AtlasJob& job) {
    return job.scales.empty() ? std::vector{job.options.scale} : job.scales;
}

std::vector<fs::path> main_files(const AtlasJob& job, const FormatSpec& format) {
    if (encoder_of(job.options.image_format) == nullptr) return {};
    FileNaming naming = naming_of(job, format);
    std::vector<fs::path> files;
    for (const double scale : scales_of(job)) {
        naming.scale = scale;
        const std::string name =
            format.has_data_file() ? naming.file(0, format.extension) : naming.page_file(0);
        files.push_back(job.output.parent_path() / path_from_utf8(name));
    }
    return files;
}

bool uses_grid(const AtlasOptions& options) {
    return options.strategy == Strategy::grid || format_spec(options.format)->is_tileset;
}

bool trims(const AtlasOptions& options) {
    return options.trim.value_or(format_spec(options.format)->trimming == Trimming::by_default &&
                                 !uses_grid(options));
}

bool trims_some(const AtlasOptions& options) {
    return trims(options) ||
           std::ranges::any_of(options.rules, [](const Rule& rule) { return rule.trim == true; });
}

bool rotates_some(const AtlasOptions& options) {
    return options.rotate ||
           std::ranges::any_of(options.rules, [](const Rule& rule) { return rule.rotate == true; });
}

bool cuts_some(const AtlasOptions& options) {
    return SheetSettings{options.grid}.is_cut() ||
           std::ranges::any_of(options.rules, [](const Rule& rule) {
               return SheetSettings{rule.grid.value_or(SheetGrid{})}.is_cut();
           });
}

bool gives_pivots(const AtlasOptions& options) {
    return options.pivot || std::ranges::any_of(options.rules, [](const Rule& rule) {
               return rule.pivot.has_value();
           });
}

}  // namespace detail

Result<void> check_job(const AtlasJob& job) {
    const Result<detail::JobSettings> settings =
        detail::JobSettings::from_whole_job(job, detail::assumed_format(job));
    return settings ? Result<void>{} : settings.error();
}

Result<std::vector<std::filesystem::path>> main_files_of(const AtlasJob& job,
                                                         const Environment& environment) {
    using namespace detail;
    const Result<JobFormat> format = read_format(job, Context(environment).files());
    if (!format) return format.error();
    return format->spec != nullptr ? main_files(job, *format->spec) : std::vector<fs::path>();
}

std::vector<std::filesystem::path> AtlasJob::data_files() const {
    const detail::FormatSpec* format = detail::assumed_format(*this).spec;
    if (format == nullptr || !format->has_data_file()) return {};
    Result<std::vector<std::filesystem::path>> files = main_files_of(*this);
    return files ? std::move(*files) : std::vector<std::filesystem::path>();
}

}  // namespace inlay
