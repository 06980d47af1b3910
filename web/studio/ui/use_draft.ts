import { useState } from "preact/hooks";

/** A value that is shown in place of the model's, until `basis` changes. */
export function useDraft<Value>(...basis: unknown[]): [Value | undefined, (value: Value | undefined) => void] {
  const [draft, setDraft] = useState<{ value: Value | undefined; basis: unknown[] }>();
  const isCurrent = draft?.basis.every((each, index) => each === basis[index]);
  if (draft && !isCurrent) setDraft(undefined);
  return [isCurrent ? draft?.value : undefined, (value) => setDraft({ value, basis })];
}
