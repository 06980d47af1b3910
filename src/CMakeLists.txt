set(simd_paths spatial/simd/avx2.cpp spatial/simd/baseline.cpp spatial/simd/scalar.cpp)

inlay_add_library(inlay inlay
  alloc/allocator.cpp
  alloc/band.cpp
  alloc/cache/atlas_cache.cpp
  alloc/cache/cache.cpp
  alloc/cache/compaction.cpp
  alloc/cache/entry_table.cpp
  alloc/cache/eviction.cpp
  alloc/cache/page_set.cpp
  alloc/pages.cpp
  alloc/region_totals.cpp
  alloc/regions.cpp
  alloc/shelf_allocator.cpp
  alloc/tree_allocator.cpp
  capi/atlas_cache.cpp
  capi/basics.cpp
  capi/index_queries.cpp
  capi/indexes.cpp
  capi/meshes.cpp
  capi/packing.cpp
  capi/pages.cpp
  capi/pairs.cpp
  core/workers.cpp
  mesh/contours.cpp
  mesh/cut.cpp
  mesh/footprint.cpp
  mesh/free_space.cpp
  mesh/kept_pages.cpp
  mesh/mask.cpp
  mesh/overhang.cpp
  mesh/pack_meshes.cpp
  mesh/packer.cpp
  mesh/page.cpp
  mesh/page_fill.cpp
  mesh/pieces.cpp
  mesh/polish.cpp
  mesh/polygon.cpp
  mesh/row_sums.cpp
  mesh/shape_set.cpp
  mesh/simplify.cpp
  mesh/spans.cpp
  mesh/trace.cpp
  mesh/triangulate.cpp
  pack/classic/first_fit.cpp
  pack/classic/flow.cpp
  pack/classic/greedy.cpp
  pack/classic/tree.cpp
  pack/classic/max_rects.cpp
  pack/grid.cpp
  pack/pack.cpp
  pack/page_rules.cpp
  pack/search/annealer.cpp
  pack/search/beam_search.cpp
  pack/search/best_fit.cpp
  pack/search/cell_pool.cpp
  pack/search/goal.cpp
  pack/search/guided_beam.cpp
  pack/search/guided_search.cpp
  pack/search/lower_bound.cpp
  pack/search/multi_start.cpp
  pack/search/search.cpp
  pack/search/sequence.cpp
  pack/search/size_groups.cpp
  pack/search/solution.cpp
  spatial/hash/block_bvh.cpp
  spatial/hash/grid_validation.cpp
  spatial/hash/hash_index.cpp
  spatial/hash/level_plan.cpp
  spatial/hash/spatial_hash.cpp
  spatial/pair_jobs.cpp
  spatial/pair_tracker.cpp
  spatial/queries.cpp
  spatial/shape_cast.cpp
  spatial/tree/leaf_store.cpp
  spatial/tree/quadtree.cpp
  spatial/tree/tree_cells.cpp
  spatial/tree/tree_editor.cpp
  spatial/tree/tree_index.cpp
  spatial/tree/tree_tuner.cpp
  spatial/tree/tree_validation.cpp
  ${simd_paths}
)
# Each compiles the same headers for other instructions.
set_source_files_properties(${simd_paths} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(inlay PUBLIC Threads::Threads)
if(NOT EMSCRIPTEN)
  include(../cmake/SharedLibrary.cmake)
endif()

if(NOT INLAY_BUILD_TOOLS)
  return()
endif()

set(texture_simd_paths image/texture/simd/avx2.cpp image/texture/simd/baseline.cpp image/texture/simd/scalar.cpp)
set_source_files_properties(${texture_simd_paths} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

inlay_add_library(inlay_atlas atlas
  atlas/pipeline.cpp
  atlas/step_by_step.cpp
  atlas/arrange/arrange.cpp
  atlas/arrange/grid_layout.cpp
  atlas/arrange/interlock.cpp
  atlas/arrange/items.cpp
  atlas/arrange/kept_layout.cpp
  atlas/arrange/kept_page.cpp
  atlas/arrange/layout.cpp
  atlas/arrange/named_pages.cpp
  atlas/arrange/page_groups.cpp
  atlas/arrange/previous_layout.cpp
  atlas/arrange/spacing.cpp
  atlas/import/animations.cpp
  atlas/import/aseprite_importer.cpp
  atlas/import/editor_files.cpp
  atlas/import/find_sources.cpp
  atlas/import/given_sprites.cpp
  atlas/import/frames_importer.cpp
  atlas/import/image_importer.cpp
  atlas/import/importer.cpp
  atlas/import/names.cpp
  atlas/import/pair_maps.cpp
  atlas/import/rename.cpp
  atlas/import/schedule.cpp
  atlas/import/sheet.cpp
  atlas/import/source_version.cpp
  atlas/import/sprite_warnings.cpp
  atlas/import/svg_importer.cpp
  atlas/inspect/choose_pages.cpp
  atlas/inspect/compare_animations.cpp
  atlas/inspect/extract_sprite.cpp
  atlas/inspect/map_pages.cpp
  atlas/inspect/match_frames.cpp
  atlas/inspect/match_tiles.cpp
  atlas/inspect/measure_sprite.cpp
  atlas/inspect/open_atlas.cpp
  atlas/inspect/page_traits.cpp
  atlas/inspect/repair_frames.cpp
  atlas/inspect/stored_atlas.cpp
  atlas/inspect/textures.cpp
  atlas/inspect/unpack.cpp
  atlas/inspect/verify.cpp
  atlas/model/atlas.cpp
  atlas/model/context.cpp
  atlas/model/draw_mesh.cpp
  atlas/model/errors.cpp
  atlas/model/hash.cpp
  atlas/options/job_format.cpp
  atlas/options/job_settings.cpp
  atlas/options/mesh_options.cpp
  atlas/options/option_table.cpp
  atlas/options/name_options.cpp
  atlas/options/page_options.cpp
  atlas/options/unused_options.cpp
  atlas/options/values.cpp
  atlas/output/atlas_files.cpp
  atlas/output/compose.cpp
  atlas/output/compose_outline.cpp
  atlas/output/dirty_rects.cpp
  atlas/output/encode_pages.cpp
  atlas/output/lossy_bands.cpp
  atlas/output/opaque_sprites.cpp
  atlas/output/page_loss.cpp
  atlas/output/plan_json.cpp
  atlas/output/preview.cpp
  atlas/output/report.cpp
  atlas/output/summary.cpp
  atlas/output/validate.cpp
  atlas/prepare/alpha.cpp
  atlas/prepare/enlarge.cpp
  atlas/prepare/pixel_format.cpp
  atlas/prepare/art_style.cpp
  atlas/prepare/duplicates.cpp
  atlas/prepare/map_sink.cpp
  atlas/prepare/nine_patch.cpp
  atlas/prepare/pixel_arena.cpp
  atlas/prepare/pixel_store.cpp
  atlas/prepare/prepare.cpp
  atlas/prepare/prepare_sprite.cpp
  atlas/prepare/scale_nine_slice.cpp
  atlas/prepare/source_sink.cpp
  atlas/prepare/trim.cpp
  atlas/store/cache.cpp
  atlas/store/cache_entry.cpp
  atlas/store/cache_folder.cpp
  atlas/store/files.cpp
  atlas/store/fingerprints.cpp
  atlas/store/manifest.cpp
  atlas/store/ownership.cpp
  atlas/store/publish.cpp
  atlas/store/recognize.cpp
  atlas/store/patterned_files.cpp
  atlas/store/recovery.cpp
  atlas/store/stored_plan.cpp
  formats/animations.cpp
  formats/file_naming.cpp
  formats/format.cpp
  formats/frame_mesh.cpp
  formats/map_names.cpp
  formats/portable_paths.cpp
  formats/sprite_names.cpp
  formats/read/cpp_reader.cpp
  formats/read/css_reader.cpp
  formats/read/data_file.cpp
  formats/read/defold_reader.cpp
  formats/read/entries.cpp
  formats/read/gdx_reader.cpp
  formats/read/godot_reader.cpp
  formats/read/json_animations.cpp
  formats/read/json_document.cpp
  formats/read/json_reader.cpp
  formats/read/love_reader.cpp
  formats/read/plist_reader.cpp
  formats/read/scanner.cpp
  formats/read/starling_reader.cpp
  formats/read/tiled_reader.cpp
  formats/read/unity_reader.cpp
  formats/read/xml_reader.cpp
  formats/table/cells.cpp
  formats/table/columns.cpp
  formats/table/layout_output.cpp
  formats/table/rows.cpp
  formats/table/table_reader.cpp
  formats/template/atlas_view.cpp
  formats/template/bind.cpp
  formats/template/escapes.cpp
  formats/template/fields.cpp
  formats/template/filters.cpp
  formats/template/render.cpp
  formats/template/settings.cpp
  formats/template/template.cpp
  formats/template/tokens.cpp
  formats/tile_grid.cpp
  formats/write/cocos.cpp
  formats/write/cpp.cpp
  formats/write/css.cpp
  formats/write/defold.cpp
  formats/write/gdx.cpp
  formats/write/godot.cpp
  formats/write/json.cpp
  formats/write/json_frames.cpp
  formats/write/love.cpp
  formats/write/maplibre.cpp
  formats/write/melonjs.cpp
  formats/write/monogame.cpp
  formats/write/none.cpp
  formats/write/phaser.cpp
  formats/write/pixi.cpp
  formats/write/starling.cpp
  formats/write/tiled.cpp
  formats/write/unity.cpp
  formats/write/xml.cpp
  formats/write/xml_pages.cpp
  image/bmp_reader.cpp
  image/decode_target.cpp
  image/decoder.cpp
  image/image.cpp
  image/jpeg_reader.cpp
  image/resample.cpp
  image/tga_reader.cpp
  image/unreadable_types.cpp
  image/warnings.cpp
  image/webp_chunks.cpp
  image/webp_encoder.cpp
  image/webp_reader.cpp
  image/animation/animated_image.cpp
  image/animation/compositor.cpp
  image/animation/gif_animation.cpp
  image/animation/png_animation.cpp
  image/animation/webp_animation.cpp
  image/aseprite/blend.cpp
  image/aseprite/cel_rows.cpp
  image/aseprite/cel_store.cpp
  image/aseprite/compositor.cpp
  image/aseprite/frame_plan.cpp
  image/aseprite/parser.cpp
  image/deflate/block.cpp
  image/deflate/byte_parser.cpp
  image/deflate/hash_chains.cpp
  image/deflate/huffman.cpp
  image/deflate/match_finder.cpp
  image/gif/frame_decoder.cpp
  image/gif/parser.cpp
  image/gif/reader.cpp
  image/lossy/jpeg_encoder.cpp
  image/lossy/lossy_webp_encoder.cpp
  image/lossy/page_file.cpp
  image/lossy/png8_encoder.cpp
  image/lossy/texture_encoders.cpp
  image/palette/clustering.cpp
  image/palette/histogram.cpp
  image/palette/indexed_png.cpp
  image/palette/nearest_colour.cpp
  image/palette/quantise.cpp
  image/palette/remap.cpp
  image/png/chunks.cpp
  image/png/encoder.cpp
  image/png/fast_reader.cpp
  image/png/image_data.cpp
  image/png/libpng_reader.cpp
  image/png/reader.cpp
  image/png/repair.cpp
  image/svg/complexity.cpp
  image/svg/css.cpp
  image/svg/data_url.cpp
  image/svg/drawing.cpp
  image/svg/lengths.cpp
  image/svg/marks.cpp
  image/svg/sanitize.cpp
  image/svg/xml_text.cpp
  image/texture/astc.cpp
  image/texture/bc3.cpp
  image/texture/bc7.cpp
  image/texture/bc7_encoder.cpp
  image/texture/block_codec.cpp
  image/texture/container.cpp
  image/texture/container_parts.cpp
  image/texture/dds.cpp
  image/texture/ktx.cpp
  image/texture/ktx2.cpp
  image/texture/line_fit.cpp
  image/texture/mip_levels.cpp
  image/texture/pixel_block.cpp
  ${texture_simd_paths}
  io/file_system.cpp
  io/memory_files.cpp
  io/staging.cpp
  project/depfile.cpp
  project/gather_globs.cpp
  project/legacy_toml.cpp
  project/project_file.cpp
  project/project_keys.cpp
  project/starter_project.cpp
  project/table_file.cpp
  project/texturepacker/command_line.cpp
  project/texturepacker/project.cpp
  project/texturepacker/tps_file.cpp
  project/texturepacker/translate_format.cpp
  project/texturepacker/translate_inputs.cpp
  project/texturepacker/translate_layout.cpp
  project/texturepacker/translate_outputs.cpp
  project/texturepacker/translate_sprite_entries.cpp
  project/texturepacker/translator.cpp
  text/base64.cpp
  text/braces.cpp
  text/diagnostics.cpp
  text/escape.cpp
  text/fold_diagnostics.cpp
  text/glob.cpp
  text/glob_index.cpp
  text/legacy_encoding.cpp
  text/natural_order.cpp
  text/strings.cpp
  text/substitution.cpp
  text/unicode.cpp
  text/utf8.cpp
)
if(WIN32)
  target_sources(inlay_atlas PRIVATE io/disk.cpp io/disk_windows.cpp)
  set_source_files_properties(text/legacy_encoding.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
elseif(EMSCRIPTEN)
  target_sources(inlay_atlas PRIVATE io/disk_node.cpp)
else()
  target_sources(inlay_atlas PRIVATE io/disk.cpp io/disk_posix.cpp)
  target_link_libraries(inlay_atlas PRIVATE Iconv::Iconv)
endif()
if(EMSCRIPTEN)
  target_sources(inlay_atlas PRIVATE image/svg/resvg_renderer.cpp)
elseif(INLAY_SVG)
  target_sources(inlay_atlas PRIVATE image/svg/librsvg_renderer.cpp)
else()
  target_sources(inlay_atlas PRIVATE image/svg/no_renderer.cpp)
endif()
if(INLAY_ASTCENC_DEFINITIONS)
  target_sources(inlay_atlas PRIVATE image/texture/astc_library.cpp)
  set_source_files_properties(image/texture/astc_library.cpp PROPERTIES
    COMPILE_DEFINITIONS "${INLAY_ASTCENC_DEFINITIONS}")
  target_include_directories(inlay_atlas SYSTEM PRIVATE ${INLAY_ASTCENC_DIR})
else()
  target_sources(inlay_atlas PRIVATE image/texture/no_astc_library.cpp)
endif()
if(INLAY_SVG OR INLAY_ASTCENC_DEFINITIONS)
  target_sources(inlay_atlas PRIVATE io/shared_library.cpp)
  target_link_libraries(inlay_atlas PRIVATE ${CMAKE_DL_LIBS})
endif()
# libjpeg and <windows.h> define many short macros.
set_source_files_properties(image/jpeg_reader.cpp image/lossy/jpeg_encoder.cpp io/disk_windows.cpp io/shared_library.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# toml++ is compiled into this one object, so a program that reads no project file links as before.
set_source_files_properties(project/project_file.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>)
target_include_directories(inlay_atlas SYSTEM PRIVATE
  $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES> ${INLAY_MUSTACHE_DIR})
# The sanitizers' code for it takes longer to optimise than its tests take to run.
if(INLAY_SANITIZED)
  target_compile_options(inlay_atlas PRIVATE -O0)
endif()
if(NOT INLAY_HAS_FLOAT_FROM_CHARS)
  target_compile_definitions(inlay_atlas PRIVATE INLAY_USE_FAST_FLOAT)
  target_include_directories(inlay_atlas SYSTEM PRIVATE ${INLAY_FAST_FLOAT_DIR})
endif()
target_link_libraries(inlay_atlas
  PUBLIC inlay::inlay
  PRIVATE PNG::PNG JPEG::JPEG fmt::fmt pugixml::pugixml PkgConfig::inlay_deflate PkgConfig::inlay_webp
          PkgConfig::inlay_pcre2 PkgConfig::inlay_utf8proc PkgConfig::inlay_xxhash PkgConfig::inlay_zstd
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
# Their headers would ask for DLLs. Without that, MinGW links with either kind of library.
if(MINGW)
  target_compile_definitions(inlay_atlas PRIVATE PCRE2_STATIC UTF8PROC_STATIC)
endif()

include(../cmake/ReportPage.cmake)
inlay_write_report_page(${CMAKE_CURRENT_SOURCE_DIR}/atlas/output generated/report_page.inc)
target_include_directories(inlay_atlas PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
