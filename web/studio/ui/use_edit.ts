import { useRef, useState } from "preact/hooks";

import { project } from "../model/history.js";
import { isPacking } from "../model/packer.js";
import type { ProjectFile } from "../model/project_file.js";

/** A value that is shown while it is dragged, and from when it is applied until the atlas has it too. */
export function useEdit<Value>(packedValue: Value, apply: (value: Value) => void) {
  const edit = useRef<{ value: Value; appliedIn?: ProjectFile }>(undefined);
  const [, refresh] = useState({});

  const [isAwaited, current] = [isPacking.value, project.value];
  if (edit.current?.appliedIn && (!isAwaited || edit.current.appliedIn !== current)) edit.current = undefined;
  const latest = () => (edit.current ? edit.current.value : packedValue);

  function move(value: Value): void {
    edit.current = { value };
    refresh({});
  }
  function end(isKept: boolean): void {
    if (!edit.current || edit.current.appliedIn) return;
    const { value } = edit.current;
    const before = project.value;
    if (isKept) apply(value);
    edit.current = project.value === before ? undefined : { value, appliedIn: project.value };
    refresh({});
  }
  function set(value: Value): void {
    move(value);
    end(true);
  }
  return { latest, move, end, set };
}
