// The pages' pictures, decoded off the page's thread when they are first needed.

import { nextTask } from "./dom.js";

/** 512 MB. Past this, the pictures that were used longest ago are freed. */
const mostDecodedPixels = 2 ** 27;

/** How many characters of Base64 are decoded in one task. A multiple of 4. */
const base64AtOnce = 2 ** 20;

/** A data URL is decoded here in parts, as `fetch` would stall the page with all of it. @param {string} url */
async function blobAt(url) {
  const header = /^data:[^,]*base64,/.exec(url);
  if (!header) return (await fetch(url)).blob();
  const parts = [];
  for (let at = header[0].length; at < url.length; at += base64AtOnce) {
    await nextTask();
    const text = atob(url.slice(at, at + base64AtOnce));
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
    parts.push(bytes);
  }
  return new Blob(parts);
}

/** @param {Blob | string} source */
async function decodePicture(source) {
  const blob = typeof source === "string" ? await blobAt(source) : source;
  return createImageBitmap(blob, { colorSpaceConversion: "none" });
}

/** A bitmap may be freed in any later task, so draw from it at once and do not keep it. */
export class Pictures {
  /** Those used last come last. Null stands for a failure. @type {Map<number, ImageBitmap | null>} */
  #decoded = new Map();
  /** @type {Map<number, Promise<ImageBitmap | null>>} */
  #decoding = new Map();
  #isReleased = false;
  #sources;

  /** @param {(Blob | string)[]} sources */
  constructor(sources) {
    this.#sources = sources;
  }

  /** Undefined if it is not decoded yet, and null if it cannot be. @param {number} page */
  peek(page) {
    const bitmap = this.#decoded.get(page);
    if (bitmap === undefined) return undefined;
    this.#decoded.delete(page);
    this.#decoded.set(page, bitmap);
    return bitmap;
  }

  /** Null if it cannot be decoded. @param {number} page */
  async load(page) {
    const bitmap = this.peek(page);
    if (bitmap !== undefined) return bitmap;
    if (!this.#decoding.has(page)) this.#decoding.set(page, this.#decode(page));
    return (await this.#decoding.get(page)) ?? null;
  }

  /** Frees the pictures, once those who wait for them have drawn. */
  release() {
    this.#isReleased = true;
    setTimeout(() => this.#trim(0));
  }

  /** @param {number} page */
  async #decode(page) {
    const bitmap = await decodePicture(this.#sources[page]).catch(() => null);
    this.#trim(mostDecodedPixels);
    this.#decoding.delete(page);
    this.#decoded.set(page, bitmap);
    if (this.#isReleased) this.release();
    return bitmap;
  }

  /** @param {number} mostPixels */
  #trim(mostPixels) {
    let pixels = 0;
    for (const [page, bitmap] of [...this.#decoded].reverse()) {
      if (!bitmap) continue;
      pixels += bitmap.width * bitmap.height;
      if (pixels <= mostPixels) continue;
      bitmap.close();
      this.#decoded.delete(page);
    }
  }
}
