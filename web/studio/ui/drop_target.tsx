import { useEffect, useState } from "preact/hooks";

import { project } from "../model/history.js";
import { importDrop } from "../model/importing.js";

/** The whole window takes a drop. */
export function DropTarget() {
  // Each element that the pointer crosses sends its own enter and leave.
  const [depth, setDepth] = useState(0);
  useEffect(() => {
    const lifetime = new AbortController();
    const listen = (type: "dragenter" | "dragleave" | "dragover" | "drop", handle?: (transfer: DataTransfer) => void) =>
      addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handle?.(event.dataTransfer);
      }, { signal: lifetime.signal });
    listen("dragenter", () => setDepth((before) => before + 1));
    listen("dragleave", () => setDepth((before) => Math.max(before - 1, 0)));
    listen("dragover");
    listen("drop", (transfer) => {
      setDepth(0);
      void importDrop(transfer);
    });
    return () => lifetime.abort();
  }, []);
  if (depth === 0) return null;
  return <div class="drop-target"><p>{project.value ? "Drop to add to this project" : "Drop to pack"}</p></div>;
}
