import type { Rect, Size } from "./types.js";

export interface AtlasCacheOptions {
  /** A page's initial size. A number stands for a square. The default is 512. */
  size?: Size | number;
  /** The largest size to which a page grows, up to 1,048,576. The default is 2048, or `size` if that is larger. */
  maxSize?: Size | number;
  /** The default is 1. `compact` briefly uses one more. */
  maxPages?: number;
  /** The least gap between two images. It keeps whatever pixels were there. */
  padding?: number;
  /** Every x and y, with the border, is a multiple of this. */
  alignment?: number;
  /** Entries used in this many frames before the current one are not evicted either. */
  keepFrames?: number;
  /**
   * Room on each side of every image, up to 4096, for a filter that samples past its edge. An event's rectangles
   * include it, so an upload must fill it. An entry leaves it out.
   */
  border?: number;
}

/** Where an image is. */
export interface CacheEntry extends Rect {
  page: number;
}

export type CacheInsertion =
  /** The key was there with this size; or it has been given space, and its upload is queued. */
  | { status: "found" | "added"; entry: CacheEntry }
  /** A side is 0, as for a space character, so there is nothing to draw. */
  | { status: "blank"; entry: null }
  /** With its border it exceeds `maxSize`. */
  | { status: "tooLarge"; entry: null }
  /** There is no room now, but there is after `compact`. */
  | { status: "fragmented"; entry: null }
  /** There is no room until entries are deleted or unpinned, or a later frame lets them go. */
  | { status: "full"; entry: null };

/** A command for the renderer. */
export type CacheEvent =
  /** Make a texture of this size for `page`. */
  | ({ type: "pageAdded"; page: number } & Size)
  /** Make the texture of `page` this size, and keep its pixels where they are. */
  | ({ type: "pageGrown"; page: number } & Size)
  /** Release the texture of `page`. Its number may be used again. */
  | { type: "pageRemoved"; page: number }
  /** Put the image of `key` here. */
  | ({ type: "upload"; key: number } & CacheEntry)
  /** Copy the image of `key` here from `source`, which is always on another page. */
  | ({ type: "copy"; key: number; source: CacheEntry } & CacheEntry)
  /** `key` has lost this place. The textures need no change. */
  | ({ type: "evicted"; key: number } & CacheEntry);

export interface CacheStatistics {
  entries: number;
  pages: number;
  /** The total area of the images, in pixels. */
  usedArea: number;
  pageArea: number;
  /** These three count from when the cache was made. */
  hits: number;
  misses: number;
  evictions: number;
}
