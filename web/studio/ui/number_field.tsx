import { useState } from "preact/hooks";

interface NumberFieldProps {
  label: string;
  value: number | undefined;
  step: number;
  onChange(value: number): void;
}

/** It takes effect on Enter or when it is left. What is not a number is dropped. */
export function NumberField({ label, value, step, onChange }: NumberFieldProps) {
  const [typed, setTyped] = useState<string>();
  function finish({ valueAsNumber }: HTMLInputElement): void {
    setTyped(undefined);
    if (Number.isFinite(valueAsNumber)) onChange(valueAsNumber);
  }
  return (
    <label class="number-field">
      <span>{label}</span>
      <input type="number" step={step} value={typed ?? value ?? ""} placeholder="–"
        onInput={(event) => setTyped(event.currentTarget.value)} onChange={(event) => finish(event.currentTarget)} />
    </label>
  );
}
