export interface CommandModule {
  _inlay_interrupt(): number;
}

/** Starts `main` on a worker. */
export default function startCommand(settings: {
  arguments: string[];
  onExit(status: number): void;
  onStudio(port: number, opensBrowser: boolean): void;
}): Promise<CommandModule>;
