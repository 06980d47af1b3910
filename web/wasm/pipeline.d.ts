/** The functions of pipeline.cpp. Addresses and sizes come as signed numbers. */
export interface PipelineModule {
  wasmMemory: WebAssembly.Memory;
  _inlay_reserve(size: number): number;
  _inlay_result(): number;
  _inlay_write(pathSize: number): number;
  _inlay_read(): number;
  _inlay_take_preview(page: number): number;
  _inlay_call(): number;
}

export default function createPipeline(settings: {
  createHost(memory: () => WebAssembly.Memory): object;
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void;
}): Promise<PipelineModule>;
