import { Icon, type IconName } from "./icon.js";

export interface ButtonProps {
  label: string;
  icon?: IconName;
  /** `icon` shows no label, and `tool` shows none in a narrow window. */
  kind?: "plain" | "primary" | "tool" | "icon" | "link";
  hint?: string;
  disabled?: boolean;
  onClick(): unknown;
}

export function Button({ label, icon, kind = "plain", hint, disabled, onClick }: ButtonProps) {
  const mayHideLabel = kind === "icon" || kind === "tool";
  return (
    <button type="button" class={`button button-${kind}`} title={hint ?? (mayHideLabel ? label : undefined)}
      disabled={disabled} onClick={() => onClick()}>
      {icon && <Icon name={icon} />}
      <span class="button-label">{label}</span>
    </button>
  );
}
