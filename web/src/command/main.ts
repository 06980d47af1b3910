#!/usr/bin/env node
// The `inlay` command. The C++ program runs on workers; this thread takes signals, and ends the process.

import startCommand, { type CommandModule } from "../../wasm/command.js";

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

function catchSignals(command: CommandModule): void {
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

catchSignals(
  await startCommand({
    arguments: process.argv.slice(2),
    onExit: finish,
    onStudio: (port, opensBrowser) => (studio = { port, opensBrowser }),
  }),
);
