#include "atlas/model/context.hpp"

#include "io/disk.hpp"

namespace inlay::detail {

Context::Context(const RunOptions& run) : Context(disk(), run) {}

Context::Context(const Environment& environment)
    : files_(environment.files != nullptr ? *environment.files->files_ : disk()),
      run_(environment.run),
      is_dry_run_(environment.dry_run),
      wants_plans_(environment.with_plans),
      wants_previews_(environment.with_previews),
      project_(environment.project) {}

Context Context::without_callbacks() const {
    static const RunOptions silent;
    return {files_, silent};
}

void Context::warn(Diagnostic warning) {
    warning.severity = Severity::warning;
    const auto [text, is_new] = warning_texts_.insert(inlay::to_text(warning));
    if (!is_new) return;
    if (run_.on_warning) run_.on_warning(*text);
    if (run_.on_diagnostic) run_.on_diagnostic(warning);
    warnings_.push_back(std::move(warning));
}

void Context::warn_of_all(std::vector<Diagnostic> warnings) {
    for (Diagnostic& warning : warnings) warning.severity = Severity::warning;
    for (Diagnostic& warning : fold_similar(warnings)) warn(std::move(warning));
}

void Context::warn_of(const Error& error) {
    warn_of_all(error.diagnostics);
}

ProgressCounter::ProgressCounter(const Context& context, Stage stage, std::size_t total)
    : context_(context), progress_{stage, 0, total} {
    if (context_.run().on_progress) context_.run().on_progress(progress_);
}

bool ProgressCounter::step() {
    if (context_.run().on_progress) {
        const std::lock_guard lock(mutex_);
        ++progress_.done;
        context_.run().on_progress(progress_);
    }
    return !context_.is_cancelled();
}

}  // namespace inlay::detail
