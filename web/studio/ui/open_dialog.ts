import { signal } from "@preact/signals";

export const openDialog = signal<"export" | "project" | "new" | undefined>(undefined);

export function closeDialog(): void {
  openDialog.value = undefined;
}
