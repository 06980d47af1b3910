// Checks of arguments. WebAssembly would wrap or truncate a bad number, and call an object's `valueOf`.

import type { TypedArray } from "./copy.js";
import type { Size } from "./types.js";

/** The mask that has every collision layer. */
export const ALL_LAYERS = 0xffffffff;

export const MAX_INT = 0x7fffffff;
/** The most items in an index, and in any one array. */
export const MAX_ITEMS = 50_000_000;

/** Default options, shared so that a call without any makes no garbage. */
export const noOptions = Object.freeze({});

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return `an instance of ${Object.prototype.toString.call(value).slice("[object ".length, -1)}`;
}

export function wrongType(name: string, expected: string, value: unknown): TypeError {
  return new TypeError(`${name} must be ${expected}, but is ${describe(value)}`);
}

export function checkNumber(name: string, value: number): void {
  if (typeof value !== "number") throw wrongType(name, "a number", value);
}

export function checkPoint(x: number, y: number): void {
  checkNumber("a coordinate", x);
  checkNumber("a coordinate", y);
}

export function checkBox(minX: number, minY: number, maxX: number, maxY: number): void {
  checkPoint(minX, minY);
  checkPoint(maxX, maxY);
}

export function checkInteger(name: string, value: number, min: number, max: number): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  checkNumber(name, value);
  throw new RangeError(`${name} must be a whole number from ${min} to ${max}, but is ${value}`);
}

export function checkId(id: number): void {
  checkInteger("an id", id, 0, 0xffffffff);
}

/** The bitwise operators give negative numbers, as in `~WALL`, so those count too. */
export function checkBits(name: string, bits: number): number {
  return checkInteger(name, bits, -0x80000000, 0xffffffff);
}

export function checkLayers(category: number, mask: number): void {
  checkBits("category", category);
  checkBits("mask", mask);
}

export function checkBoolean(name: string, value: boolean): boolean {
  if (typeof value !== "boolean") throw wrongType(name, "true or false", value);
  return value;
}

/** Returns the index of the choice. */
export function checkChoice(name: string, value: string, choices: readonly string[]): number {
  if (!choices.includes(value)) throw wrongType(name, `one of ${choices.join(", ")}`, value);
  return choices.indexOf(value);
}

/** A number stands for a square. Returns the width and the height. */
export function checkSize(name: string, size: Size | number, max: number): [number, number] {
  if (typeof size === "number") return [checkInteger(name, size, 1, max), size];
  if (typeof size !== "object" || size === null) throw wrongType(name, "a number or { width, height }", size);
  return [checkInteger(`${name}.width`, size.width, 1, max), checkInteger(`${name}.height`, size.height, 1, max)];
}

/** Unlike `instanceof`, this knows the arrays of other frames and contexts. */
export function isArrayOf(type: string, array: unknown): boolean {
  return ArrayBuffer.isView(array) && (array as TypedArray)[Symbol.toStringTag] === type;
}

/** Checks that the array has at least `length` numbers. */
export function checkArray(name: string, array: TypedArray, type: string, length: number): void {
  if (!isArrayOf(type, array)) throw wrongType(name, `an instance of ${type}`, array);
  if (array.length < length) throw new RangeError(`${name} must have ${length} numbers, but has ${array.length}`);
}

/** How many items to take from an array that has `stride` numbers for each: `count`, or else all. */
export function countItems(name: string, array: TypedArray, type: string, stride: number, count?: number): number {
  if (count !== undefined) {
    checkArray(name, array, type, stride * checkInteger("count", count, 0, MAX_ITEMS));
    return count;
  }
  checkArray(name, array, type, 0);
  if (array.length % stride !== 0) {
    throw new RangeError(`${name} must have ${stride} numbers for each item, but has ${array.length}`);
  }
  return checkInteger("the number of items", array.length / stride, 0, MAX_ITEMS);
}
