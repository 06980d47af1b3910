// While a development server runs: packs again when art changes, and tells the game.

import type { ViteDevServer } from "vite";

import { Atlases } from "./atlases.js";
import type { Bundle } from "./bundle.js";
import { DevFiles, route } from "./dev_files.js";
import { idOf, moduleCode } from "./module.js";
import { AtlasError } from "./packer.js";
import { isWithin } from "./paths.js";
import type { Settings } from "./settings.js";

/** Vite's watcher drops a change that follows another within 50 ms, so files are read only after that. */
const quietMs = 75;
/** While there is an error the disk is looked at this often, as a watcher may lose a folder that was deleted. */
const retryMs = 500;
/** A running game is shown only an error that lasts this long, so a file that is being saved is waited out. */
const graceMs = 1000;

export class DevSession {
  readonly files = new DevFiles();
  readonly #server: ViteDevServer;
  readonly #atlases: Atlases;
  #updating: Promise<void>;
  #timer: NodeJS.Timeout | undefined;
  #isClosed = false;
  #watched = new Set<string>();
  /** When the errors began, or 0. */
  #failingSince = 0;
  /** The messages in the log. */
  #logged = new Set<string>();
  /** The message that each atlas's module has in the overlay. */
  readonly #shown = new Map<string, string>();
  /** The modules that could not be loaded. The game has not started, so only a reload helps. */
  readonly #refused = new Set<string>();

  constructor(settings: Settings, server: ViteDevServer) {
    this.#server = server;
    this.#atlases = new Atlases(settings, server.config);
    this.#updating = this.#update();
    server.watcher.on("all", (_event, path) => {
      if ([...this.#watched].some((root) => isWithin(root, path))) this.#schedule(quietMs);
    });
  }

  async load(name: string): Promise<string> {
    await this.#updating;
    const bundle = this.#atlases.find(name);
    if (bundle instanceof AtlasError) {
      this.#refused.add(name);
      throw new AtlasError(bundle.message, bundle.id);
    }
    return this.#codeOf(bundle);
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    this.#atlases.dispose();
  }

  #codeOf(bundle: Bundle): string {
    return moduleCode(bundle, `${this.#server.config.base}${route}${bundle.folder}/`, "import.meta.url");
  }

  #schedule(delay: number): void {
    if (this.#isClosed) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      this.#updating = this.#updating.then(() => this.#update());
    }, delay).unref();
  }

  async #update(): Promise<void> {
    try {
      await this.#atlases.update();
      this.#watch();
      await this.#publishAtlases();
      this.#publishErrors();
    } catch (error) {
      if (!this.#isClosed) this.#server.config.logger.error(`[inlay] ${String(error)}`);
    }
  }

  #watch(): void {
    const roots = this.#atlases.packers.flatMap(({ mirror }) => mirror.roots);
    const added = roots.filter((root) => !this.#watched.has(root));
    this.#watched = new Set(roots);
    // A folder that has come back is watched anew.
    const isMended = this.#failingSince !== 0 && this.#atlases.errors.length === 0;
    const outside = (isMended ? roots : added).filter((root) => !isWithin(this.#server.config.root, root));
    if (outside.length > 0 && !this.#isClosed) this.#server.watcher.add(outside);
    // Until now, changes to these were not heeded.
    if (added.length > 0 && !this.#timer) this.#schedule(retryMs);
  }

  async #publishAtlases(): Promise<void> {
    for (const name of this.#atlases.names) {
      const bundle = this.#atlases.find(name);
      if (bundle instanceof AtlasError) continue;
      const before = this.files.newest(name);
      const hasChanged = before !== undefined && this.#codeOf(before) !== this.#codeOf(bundle);
      this.files.add(name, bundle);
      const wasShown = this.#shown.delete(name);
      const module = this.#server.moduleGraph.getModuleById(idOf(name));
      if (this.#refused.delete(name)) {
        if (module) this.#server.moduleGraph.invalidateModule(module);
        this.#server.ws.send({ type: "full-reload" });
      } else if (module && (hasChanged || wasShown)) {
        await this.#server.reloadModule(module);
      }
    }
  }

  #publishErrors(): void {
    const messages = new Set(this.#atlases.errors.map(({ message }) => message));
    this.#failingSince = messages.size > 0 ? this.#failingSince || performance.now() : 0;
    if (messages.size > 0) {
      if (!this.#timer) this.#schedule(retryMs);
      if (performance.now() < this.#failingSince + graceMs) return;
    }
    for (const message of messages) {
      if (!this.#logged.has(message)) this.#server.config.logger.error(`[inlay] error: ${message}`);
    }
    this.#logged = messages;
    for (const name of new Set([...this.files.names, ...this.#refused])) this.#showError(name);
  }

  /** If the atlas has one, and the game imports it. */
  #showError(name: string): void {
    const error = this.#atlases.find(name);
    const module = this.#server.moduleGraph.getModuleById(idOf(name));
    if (!(error instanceof AtlasError) || !module || this.#shown.get(name) === error.message) return;
    this.#shown.set(name, error.message);
    // A page that opens later meets the error as it loads the module.
    this.#server.moduleGraph.invalidateModule(module);
    // With no page open, Vite would keep the message for the next one, even once it is mended.
    if (this.#server.ws.clients.size === 0) return;
    const { message, id, plugin } = error;
    this.#server.ws.send({ type: "error", err: { message, id, plugin, stack: "" } });
  }
}
