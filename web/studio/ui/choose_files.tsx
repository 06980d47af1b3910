import { useRef } from "preact/hooks";

import { importFiles } from "../model/importing.js";
import { Button, type ButtonProps } from "./button.js";

/** A button that opens the browser's chooser. */
export function ChooseFiles({ label, kind, isFolder }: Pick<ButtonProps, "label" | "kind"> & { isFolder?: boolean }) {
  const input = useRef<HTMLInputElement>(null);
  function onChange(): void {
    if (!input.current?.files?.length) return;
    void importFiles(input.current.files);
    input.current.value = "";
  }
  return (
    <>
      <Button kind={kind} icon={isFolder ? "folder" : "add"} label={label} onClick={() => input.current?.click()} />
      <input ref={input} type="file" hidden multiple onChange={onChange} {...(isFolder && { webkitdirectory: true })} />
    </>
  );
}
