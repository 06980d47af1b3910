#!/usr/bin/env node
// The `inlay` command. The C++ program runs on workers; this thread takes signals, and ends the process.

import fs = require("node:fs");
import v8 = require("node:v8");

import startCommand = require("../../wasm/command.cjs");

const stopSignals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
let caughtSignal: NodeJS.Signals | undefined;
let studio: { port: number; opensBrowser: boolean } | undefined;

function stopCatchingSignals(): void {
  for (const signal of stopSignals) process.removeAllListeners(signal);
}

/** Ending by the signal stops a calling script too. */
function endBySignal(signal: NodeJS.Signals): void {
  stopCatchingSignals();
  process.kill(process.pid, signal);
}

function catchSignals(command: Awaited<ReturnType<typeof startCommand>>): void {
  for (const signal of stopSignals) {
    process.on(signal, () => {
      caughtSignal = signal;
      if (command._inlay_interrupt()) endBySignal(signal);
    });
  }
}

function finish(status: number): void {
  if (caughtSignal) return endBySignal(caughtSignal);
  if (!studio) process.exit(status);
  stopCatchingSignals();
  const settings = studio;
  void import("./studio_server.js").then(({ serveStudio }) => serveStudio(settings));
}

/** Emscripten starts this many before it asks for the module; see PTHREAD_POOL_SIZE. */
const firstWorkers = 2;

function firstWorkersOnline(): Promise<void> {
  let online = 0;
  return new Promise((resolve) => {
    process.on("worker", (worker) => worker.once("online", () => ++online === firstWorkers && resolve()));
  });
}

async function compile(): Promise<WebAssembly.Module> {
  const workersOnline = firstWorkersOnline();
  const bytes = fs.readFileSync(`${__dirname}/../../wasm/command.wasm`);
  // Changing a flag voids the code cache that a worker starts from.
  await workersOnline;
  // A run calls few of the functions. It is also so short that optimising a function would take longer
  // than it saves, unless that has run for some 50 ms.
  v8.setFlagsFromString("--wasm-lazy-validation --wasm-tiering-budget=500000000");
  return new WebAssembly.Module(bytes);
}

void startCommand({
  arguments: process.argv.slice(2),
  instantiateWasm(imports, receive) {
    void compile().then((module) => receive(new WebAssembly.Instance(module, imports), module));
  },
  onExit: finish,
  onStudio: (port, opensBrowser) => (studio = { port, opensBrowser }),
}).then(catchSignals);
