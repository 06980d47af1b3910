/** What web/build/engine_guide.js takes from docs/engines.md, by format. */
declare const INLAY_ENGINES: Record<string, import("./model/engines.js").Engine>;

// The parts of the File System Access API that only Chromium has.

interface Window {
  showDirectoryPicker?(options: { id: string; mode: "read" | "readwrite" }): Promise<FileSystemDirectoryHandle>;
}

interface DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}

interface FileSystemHandle {
  queryPermission(options: { mode: "read" | "readwrite" }): Promise<PermissionState>;
  requestPermission(options: { mode: "read" | "readwrite" }): Promise<PermissionState>;
}
