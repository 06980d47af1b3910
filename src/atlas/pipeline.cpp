// sources --prepare--> sprite records --arrange--> plans
// plans + pixels --encode, describe--> files in memory --publish--> the disk

#include "atlas/pipeline.hpp"

#include <chrono>

#include "atlas/import/names.hpp"
#include "atlas/options/name_options.hpp"
#include "atlas/options/page_options.hpp"
#include "atlas/output/plan_json.hpp"
#include "atlas/output/preview.hpp"
#include "atlas/output/report.hpp"
#include "atlas/output/summary.hpp"
#include "atlas/store/cache.hpp"
#include "atlas/store/publish.hpp"

namespace inlay {
namespace detail {
namespace {

Result<JobResult> run_stages(const InputScan& scan, ReusableWork cached, const BuildCache& cache,
                             PixelStore& pixels, const JobSettings& settings, Context& context) {
    const AtlasJob& job = settings.job;
    const auto scan_warnings = std::ssize(context.warnings());

    Result<SpriteSet> sprites =
        prepare_sources(scan, std::move(cached.records), pixels, settings, context);
    if (!sprites) return sprites.error();
    warn_about_options_and_names(*sprites, settings, context);

    Result<Arrangement> arranged = arrange(*sprites, cached.layouts, pixels, settings, context);
    if (!arranged) return arranged.error();
    const std::span<const Plan> plans = arranged->plans;

    Result<EncodedPages> pages = encode_pages(plans, settings.encoder, page_encoding_of(settings),
                                              cached.pages, *sprites, pixels, context);
    if (!pages) return pages.error();

    const FileNaming naming = naming_of(job, settings.format);
    Result<AtlasFiles> described = describe(plans, pages->pages, naming, settings.format);
    if (!described) return described.error();
    AtlasFiles& atlas = *described;
    if (const Result<void> named = check_names_differ(atlas, naming); !named) return named.error();
    keep_edits(atlas, job.output, settings.format, context.files());
    const std::string report =
        job.report.empty() ? ""
                           : make_report(plans.front(), *sprites, pages->pages, atlas, settings);
    JobResult result = summarize(*arranged, *pages, atlas, pixels, settings);
    result.diagnostics.assign(context.warnings().begin() + scan_warnings, context.warnings().end());

    Result<std::vector<FileChange>> changes =
        publish({atlas.files, job.output, scan.sources, overwrite_of(job), job.report,
                 bytes_of(report), &job, atlas.plans},
                context);
    if (!changes) return changes.error();
    result.changes = std::move(*changes);

    if (context.wants_plans()) result.plans = plans_json(plans, *sprites, pages->pages, atlas);
    if (context.wants_previews())
        result.previews = make_previews(plans, pages->pages, settings.encoder);

    cache.save(result, std::move(*sprites), std::move(*arranged), std::move(*pages), atlas, report);
    return result;
}

/// Runs only as much of the stages as the cache cannot supply.
Result<JobResult> run_with_cache(const InputScan& scan, const fs::path& cache_folder,
                                 const JobSettings& settings, Context& context) {
    if (scan.sources.size() > max_rect_count) return too_many_sprites();
    const BuildCache cache(cache_folder, scan.sources, settings, context);
    if (std::optional<JobResult> same = cache.result_if_up_to_date(scan)) {
        for (const Diagnostic& warning : same->diagnostics) context.warn(warning);
        return std::move(*same);
    }
    {
        PixelStore pixels(settings, context);
        Result<JobResult> result =
            run_stages(scan, cache.read_work(scan.sources), cache, pixels, settings, context);
        if (!pixels.found_stale_record()) return result;
    }
    // A file changed between its record and its pixels.
    PixelStore pixels(settings, context);
    return run_stages(scan, {}, cache, pixels, settings, context);
}

}  // namespace

Result<JobResult> run_pipeline(const AtlasJob& job, const Environment& environment,
                               Importers importers) {
    const auto start = std::chrono::steady_clock::now();
    Context context(environment);
    const Result<JobFormat> format = read_format(job, context.files());
    if (!format) return format.error();
    const Result<JobSettings> settings = JobSettings::from_whole_job(job, *format);
    if (!settings) return settings.error();

    InputScan scan = find_sources(job, context, importers);
    Result<JobResult> result = run_with_cache(scan, environment.cache_folder, *settings, context);
    if (!result) return result;
    result->was_dry_run = environment.dry_run;
    if (environment.dry_run) result->was_up_to_date = result->changes.empty();
    result->diagnostics = context.warnings();
    result->dependencies = std::move(scan).paths();
    if (!job.template_file.empty()) result->dependencies.push_back(utf8_of(job.template_file));
    result->seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return result;
}

}  // namespace detail

Result<JobResult> run_job(const AtlasJob& job, const Environment& environment) {
    return detail::run_pipeline(job, environment, detail::all_importers());
}

}  // namespace inlay
