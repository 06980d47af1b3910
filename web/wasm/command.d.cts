interface CommandModule {
  _inlay_interrupt(): number;
}

/** Starts `main` on a worker. */
declare function startCommand(settings: {
  arguments: string[];
  instantiateWasm(
    imports: WebAssembly.Imports,
    receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
  ): void;
  onExit(status: number): void;
  onStudio(port: number, opensBrowser: boolean): void;
}): Promise<CommandModule>;

export = startCommand;
