// What the run-time module imports. web/src/runtime/filters.ts implements it.

addToLibrary({
  rt_passes_filter: (id) => Module.passesFilter(id),
});
