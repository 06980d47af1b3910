// Calls from WebAssembly to a query's filter. What a filter throws is kept until the query has returned, so that no
// exception ever unwinds C++.

import { wrongType } from "./checks.js";
import type { Filter } from "./types.js";

/** An index, which must not change while any of its filters runs. */
interface Queried {
  runningFilters: number;
}

/** The stack of the C++ code is small, and nothing would notice its overflow. */
const MAX_NESTING = 16;

let filter: Filter | undefined;
let queried: Queried | undefined;
let nesting = 0;
let failure: { error: unknown } | undefined;

export function beginFiltering(index: Queried, given: Filter | undefined): void {
  if (given !== undefined && typeof given !== "function") throw wrongType("filter", "a function", given);
  if (nesting >= MAX_NESTING) throw new RangeError(`Filters may nest queries ${MAX_NESTING} deep at most`);
  filter = given;
  queried = index;
  failure = undefined;
}

export function passesFilter(id: number): boolean {
  const ownFilter = filter;
  const index = queried;
  if (failure !== undefined || ownFilter === undefined || index === undefined) return false;
  index.runningFilters++;
  nesting++;
  try {
    return Boolean(ownFilter(id >>> 0));
  } catch (error) {
    failure = { error };
    return false;
  } finally {
    nesting--;
    index.runningFilters--;
    // The filter may have run queries of its own.
    filter = ownFilter;
    queried = index;
  }
}

/** Returns what the filter threw, if anything. */
export function endFiltering(): { error: unknown } | undefined {
  const thrown = failure;
  filter = queried = failure = undefined;
  return thrown;
}
