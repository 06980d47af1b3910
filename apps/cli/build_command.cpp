#include "project/project.hpp"

namespace inlay::cli {
namespace {

struct BuildState {
    std::filesystem::path file = std::filesystem::path(usual_project_file);
    /// The flags given, to be set again on top of what the file says.
    std::vector<std::pair<std::size_t, std::string>> overrides;
    Running checked;

    [[nodiscard]] Result<Project> load() const {
        Result<Project> project = read_project(file);
        if (!project) return project;
        const std::vector<Flag> flags = building_flags(project->running).flags;
        for (const auto& [index, value] : overrides) flags[index].set(value);
        return project;
    }
};

}  // namespace

Command build_command() {
    const auto state = std::make_shared<BuildState>();
    FlagGroup running = building_flags(state->checked);
    for (std::size_t index = 0; Flag & flag : running.flags) {
        flag.set = [&overrides = state->overrides, number = index++,
                    check = flag.set](std::string_view value) {
            overrides.emplace_back(number, value);
            return check(value);
        };
    }

    const auto run = [state](const Given&) {
        const Result<Project> project = state->load();
        if (!project) return fail(project.error());
        if (!project->running.watch) return tell(build_all(*project));
        return watch(*project, [&] { return state->load(); });
    };
    return {
        "build",
        "Build every atlas of a project file",
        path_flag("project", "FILE", state->file, "The project file, or its folder (inlay.toml)"),
        {running},
        R"(  inlay build
      Brings the atlases of inlay.toml up to date.
  inlay build game/inlay.toml --watch
      Does so whenever a sprite or the project file changes.)",
        run};
}

}  // namespace inlay::cli
