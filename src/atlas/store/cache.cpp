#include "atlas/store/cache.hpp"

#include <algorithm>
#include <atomic>
#include <tuple>
#include <unordered_map>

#include <fmt/format.h>

#include <inlay/version.hpp>

#include "atlas/options/option_rows.hpp"
#include "atlas/options/page_options.hpp"
#include "atlas/store/files.hpp"
#include "atlas/store/manifest.hpp"
#include "core/parallel.hpp"
#include "io/disk.hpp"
#include "mesh/pieces.hpp"

namespace inlay {
namespace detail {
namespace {

/// Two builds of one version may pack differently, so the program's own file counts too.
std::string current_build_id() {
    constexpr int cache_version = 2;
    const FileStamp program = disk().stamp(utf8_of(program_file()));
    return fmt::format("Inlay cache {}, {} {} {}", cache_version, version, program.size,
                       program.modified);
}

std::uint64_t hash_of_hashes(std::span<const std::uint64_t> hashes) {
    return hash_of({reinterpret_cast<const std::uint8_t*>(hashes.data()), hashes.size_bytes()});
}

/// The later stages index by these.
bool is_consistent(const SourceRecord& record, const JobSettings& settings) {
    const auto has_maps_and_mesh = [&](const ScaledSprite& scaled) {
        const auto lies_in = [](const SpriteMesh& mesh, Rect bounds) {
            return mesh.triangles.empty() || is_valid_mesh(mesh.vertices, mesh.triangles, bounds);
        };
        return scaled.map_hashes.size() == settings.options().maps.size() &&
               lies_in(scaled.mesh, {0, 0, scaled.size.width, scaled.size.height}) &&
               lies_in(scaled.overhanging_mesh, scaled.source_rect());
    };
    const auto has_each_variant = [&](const SpriteRecord& sprite) {
        const std::vector<Rule>& rules = settings.options().rules;
        const std::optional<std::size_t> rule = sprite.settings.page_name_rule;
        return (!rule || *rule < rules.size()) &&
               sprite.scaled.size() == settings.variant_count() &&
               std::ranges::all_of(sprite.scaled, has_maps_and_mesh);
    };
    const auto has_own_frames = [&](const Animation& animation) {
        return !animation.frames.empty() &&
               std::ranges::max(animation.frames) < record.sprites.size() &&
               (animation.durations.empty() ||
                animation.durations.size() == animation.frames.size());
    };
    return std::ranges::all_of(record.sprites, has_each_variant) &&
           std::ranges::all_of(record.animations, has_own_frames);
}

}  // namespace

BuildCache::BuildCache(const fs::path& folder, std::span<const Source> sources,
                       const JobSettings& settings, const Context& context)
    : settings_(settings), context_(context), files_(context.files()) {
    if (folder.empty()) return;
    const std::string output = utf8_of(files_.absolute(settings.job.output));
    entry_file_ =
        folder / fmt::format("{:016x}{}", hash_of(bytes_of(output)), cache_entry_extension);
    build_id_ = current_build_id();
    job_key_ = hash_of_options(settings.job) + settings.job_format.hash +
               static_cast<std::uint64_t>(page_library_version(settings));

    constexpr std::uint64_t usual_size = 16'384;
    Buffer buffer;
    ByteSpan start = files_.read(utf8_of(entry_file_), usual_size, buffer).bytes;
    if (const std::uint64_t size = section_size(start);
        size > usual_size && size <= max_cache_bytes)
        start = files_.read(utf8_of(entry_file_), size, buffer).bytes;
    outcome_ = decode_outcome(start, build_id_);
    if (!outcome_) return;

    if (!context.is_dry_run()) std::ignore = files_.touch(entry_file_);
    stamps_ = read_stamps(sources, context);
    stamp_hashes_.reserve(sources.size());
    for (std::size_t index = 0; index < sources.size(); ++index)
        stamp_hashes_.push_back(stamp_hash_of(sources[index], stamps_[index]));
}

std::optional<JobResult> BuildCache::result_if_up_to_date(const InputScan& scan) const {
    // The outcome holds neither.
    if (context_.wants_plans() || context_.wants_previews()) return std::nullopt;
    const std::span<const Source> sources = scan.sources;
    if (!outcome_ || !scan.errors.empty() || outcome_->job_key != job_key_ ||
        outcome_->sources_key != hash_of_hashes(stamp_hashes_))
        return std::nullopt;
    for (const auto& [index, hash] : outcome_->recent_sources) {
        if (index >= sources.size() ||
            hash_of_file(files_, sources[static_cast<std::size_t>(index)].path) != hash)
            return std::nullopt;
    }
    if (!outputs_are_intact(*outcome_)) return std::nullopt;

    JobResult result = outcome_->result;
    result.was_up_to_date = true;
    for (const CachedFile& file : outcome_->files)
        result.files.push_back(settings_.job.output.parent_path() / path_from_utf8(file.name));
    return result;
}

ReusableWork BuildCache::read_work(std::span<const Source> sources) const {
    if (!outcome_) return {};
    Buffer buffer;
    const ByteSpan file = files_.read(utf8_of(entry_file_), max_cache_bytes, buffer).bytes;
    if (section_size(file) > file.size()) return {};
    std::optional<CachedWork> work =
        decode_work(file.subspan(static_cast<std::size_t>(section_size(file))), build_id_);
    if (!work) return {};
    return {work->job_key == job_key_ ? match_records(std::move(work->sources), sources)
                                      : CachedRecords(),
            std::move(work->layouts), std::move(work->pages)};
}

void BuildCache::save(JobResult result, SpriteSet sprites, Arrangement arrangement,
                      EncodedPages pages, const AtlasFiles& atlas, std::string_view report) const {
    if (entry_file_.empty() || context_.is_dry_run()) return;
    CachedOutcome outcome;
    outcome.job_key = arrangement.is_stable ? job_key_ : 0;
    std::vector<std::uint64_t> stamp_hashes;
    stamp_hashes.reserve(sprites.records.size());
    for (const SourceRecord& record : sprites.records) {
        if (const auto hash = record.version.content_hash)
            outcome.recent_sources.push_back({stamp_hashes.size(), *hash});
        stamp_hashes.push_back(record.version.stamp_hash);
    }
    outcome.sources_key = hash_of_hashes(stamp_hashes);
    for (std::size_t index = 0; const auto& [name, bytes] : atlas.files) {
        const bool is_page = index < pages.pages.size();
        outcome.files.push_back(
            {name, is_page ? pages.pages[index++].record.file_hash : hash_of(bytes)});
    }
    outcome.report_hash = hash_of(bytes_of(report));
    outcome.plans_hash = hash_of(bytes_of(atlas.plans));
    outcome.result = std::move(result);

    CachedWork work = {
        job_key_, std::move(sprites.records), std::move(arrangement.fresh_layouts), {}};
    for (EncodedPage& page : pages.pages) {
        const CachedFile& file = outcome.files[work.pages.size()];
        work.pages.push_back({path_of_output(file.name), std::move(page.record)});
    }

    Bytes file;
    append_section(file, outcome, build_id_);
    const std::size_t outcome_size = file.size();
    append_section(file, work, build_id_);
    if (file.size() > max_cache_bytes) {
        // The records are most of it.
        work.sources.clear();
        file.resize(outcome_size);
        append_section(file, work, build_id_);
    }
    if (file.size() <= max_cache_bytes) write_cache_entry(files_, entry_file_, file);
}

/// Whether its files are all as it left them, and no later run was cut short.
bool BuildCache::outputs_are_intact(const CachedOutcome& outcome) const {
    const AtlasJob& job = settings_.job;
    const std::string name = utf8_of(job.output.filename());
    FileNames names;
    for (const CachedFile& file : outcome.files) names.insert(file.name);
    const fs::path manifest = path_from_utf8(path_of_output(manifest_name(name)));
    if (!settings_.format.has_reader() &&
        hash_of(bytes_of(read_plans_text(files_, manifest))) != outcome.plans_hash)
        return false;
    const Result<FileNames> listed = read_manifest(files_, manifest);
    if (!listed || *listed != names ||
        files_.status(path_from_utf8(path_of_output(staging_folder_name(name)))).exists())
        return false;

    std::atomic<bool> are_intact = true;
    parallel_for(context_.executor(), outcome.files.size(), [&](std::size_t index) {
        const CachedFile& file = outcome.files[index];
        if (hash_of_file(files_, path_of_output(file.name)) != file.hash) are_intact = false;
    });
    return are_intact &&
           (job.report.empty() || hash_of_file(files_, utf8_of(job.report)) == outcome.report_hash);
}

CachedRecords BuildCache::match_records(std::vector<SourceRecord> records,
                                        std::span<const Source> sources) const {
    // Unless files have come or gone, each record is at its source's index.
    const auto is_in_place = [&](std::size_t index) {
        return index < std::min(records.size(), sources.size()) &&
               records[index].version.stamp_hash == stamp_hashes_[index];
    };
    std::unordered_map<std::uint64_t, SourceRecord*> moved;
    for (std::size_t index = 0; index < records.size(); ++index) {
        if (!is_in_place(index)) moved.emplace(records[index].version.stamp_hash, &records[index]);
    }
    const auto take_record = [&](std::size_t index) -> SourceRecord* {
        if (is_in_place(index)) return &records[index];
        const auto found = moved.extract(stamp_hashes_[index]);
        return found ? found.mapped() : nullptr;
    };

    CachedRecords matches(sources.size());
    for (std::size_t index = 0; index < sources.size(); ++index) {
        SourceRecord* record = take_record(index);
        if (record == nullptr || !is_consistent(*record, settings_)) continue;
        std::optional<std::uint64_t>& content_hash = record->version.content_hash;
        if (content_hash && hash_of_file(files_, sources[index].path) != content_hash) continue;
        if (!clock_.is_recent(stamps_[index])) content_hash.reset();
        matches[index] = std::move(*record);
    }
    return matches;
}

std::string BuildCache::path_of_output(const std::string& name) const {
    return utf8_of(settings_.job.output.parent_path() / path_from_utf8(name));
}

}  // namespace detail

std::filesystem::path default_cache_folder() {
    const std::filesystem::path folder = detail::user_cache_folder();
    return folder.empty() ? folder : folder / "inlay";
}

}  // namespace inlay
