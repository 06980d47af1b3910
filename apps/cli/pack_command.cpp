#include "building.hpp"

namespace inlay::cli {

Command pack_command() {
    const auto project = std::make_shared<Project>();
    AtlasJob& job = project->jobs.emplace_back();
    std::vector<FlagGroup> groups = atlas_flags(job);
    groups.push_back(building_flags(project->running));

    const auto run = [project](const Given& given) {
        if (const Result<void> checked = check_flags(project->jobs.front(), given); !checked)
            return fail(checked.error());
        if (!project->running.watch) return tell(build_all(*project));
        return watch(*project, [&] { return Result<Project>(*project); });
    };
    return {"pack",
            "Pack images into a texture atlas",
            inputs_flag(job),
            std::move(groups),
            R"(  inlay pack art -o assets/atlas
      Packs everything under art/ into assets/atlas.png and assets/atlas.json.
  inlay pack art -o assets/atlas --format pixi --rotate --effort max
      Makes the tightest atlas that it can for PixiJS, for a release.
  inlay pack art -o assets/atlas --source-scale 2 --scale 2,1 --watch
      Writes atlas@2x and atlas from art drawn at 2x, whenever that changes.
  inlay pack tiles -o assets/tiles --no-trim --extrude 1 --pot
      Packs tiles that show no seams when filtered.
  inlay pack ui icons --prefix-folder --exclude '*_old.png' -o assets/ui
      Packs two folders, with names such as ui/panel.png.)",
            run};
}

}  // namespace inlay::cli
