/** The functions that runtime.hpp describes. An object is its address, and a result of -1 is a lack of memory. */
export interface RuntimeModule {
  wasmMemory: WebAssembly.Memory;

  // runtime.cpp
  _rt_input(bytes: number): number;
  _rt_output(): number;
  _rt_destroy(object: number): void;
  _rt_pack_rects(count: number): number;

  // runtime_spatial.cpp
  _rt_hash_new(cellSize: number, touching: boolean): number;
  _rt_hash_insert(self: number, id: number, minX: number, minY: number, maxX: number, maxY: number, category: number,
    mask: number): number;
  _rt_hash_insert_many(self: number): number;
  _rt_hash_set_layers(self: number, id: number, category: number, mask: number): number;
  _rt_hash_clear(self: number): number;
  _rt_hash_reserve(self: number, count: number): number;
  _rt_tree_new(minX: number, minY: number, maxX: number, maxY: number, capacity: number, maxDepth: number,
    touching: boolean): number;
  _rt_tree_insert(self: number, id: number, minX: number, minY: number, maxX: number, maxY: number, category: number,
    mask: number): number;
  _rt_tree_insert_many(self: number): number;
  _rt_tree_move(self: number, handle: number, minX: number, minY: number, maxX: number, maxY: number): number;
  _rt_tree_move_many(self: number, count: number): number;
  _rt_tree_update(self: number, count: number): number;
  _rt_tree_remove(self: number, handle: number): number;
  _rt_tree_remove_many(self: number, count: number): number;
  _rt_tree_set_layers(self: number, handle: number, category: number, mask: number): number;
  _rt_tree_get(self: number, handle: number): number;
  _rt_tree_clear(self: number): number;
  _rt_tree_reserve(self: number, count: number): number;
  _rt_select(hasMask: boolean, mask: number, hasFilter: boolean): void;
  _rt_query_box(self: number, minX: number, minY: number, maxX: number, maxY: number): number;
  _rt_query_circle(self: number, x: number, y: number, radius: number): number;
  _rt_nearest(self: number, x: number, y: number, count: number): number;
  _rt_raycast(self: number, fromX: number, fromY: number, toX: number, toY: number): number;
  _rt_raycast_all(self: number, fromX: number, fromY: number, toX: number, toY: number): number;
  _rt_cast_box(self: number, minX: number, minY: number, maxX: number, maxY: number, dx: number, dy: number): number;
  _rt_cast_circle(self: number, x: number, y: number, radius: number, dx: number, dy: number): number;
  _rt_find_pairs(self: number, other: number): number;
  _rt_prepare(self: number): number;
  _rt_index_size(self: number): number;
  _rt_index_statistics(self: number): number;
  _rt_index_validate(self: number): number;
  _rt_tracker_new(): number;
  _rt_tracker_update(self: number, count: number): number;
  _rt_tracker_pairs(self: number, which: number): number;
  _rt_tracker_contains(self: number, a: number, b: number): number;
  _rt_tracker_clear(self: number): void;

  // runtime_cache.cpp
  _rt_cache_new(width: number, height: number, maxWidth: number, maxHeight: number, maxPages: number,
    padding: number, alignment: number, keepFrames: number, border: number): number;
  _rt_cache_begin_frame(self: number): number;
  _rt_cache_find(self: number, key: number, marksUsed: boolean): number;
  _rt_cache_find_many(self: number, count: number): number;
  _rt_cache_insert(self: number, key: number, width: number, height: number): number;
  _rt_cache_insert_many(self: number, count: number): number;
  _rt_cache_try_insert(self: number, key: number, width: number, height: number): number;
  _rt_cache_erase(self: number, key: number): number;
  _rt_cache_set_pinned(self: number, key: number, pinned: boolean): number;
  _rt_cache_evict_unused(self: number, frames: number): number;
  _rt_cache_compact(self: number): number;
  _rt_cache_set_max_size(self: number, width: number, height: number): number;
  _rt_cache_drain_events(self: number): number;
  _rt_cache_size(self: number): number;
  _rt_cache_statistics(self: number): number;
  _rt_cache_validate(self: number): number;
}

export default function createRuntime(settings: {
  passesFilter(id: number): boolean;
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void;
}): Promise<RuntimeModule>;
