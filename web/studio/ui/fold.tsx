import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import { Icon } from "./icon.js";

/** A section that is folded away, and not rendered until it is opened. */
export function Fold({ title, badge, children }: { title: string; badge: number; children: ComponentChildren }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="fold" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary><Icon name="chevron" /><span>{title}</span>{badge > 0 && <span class="badge">{badge}</span>}</summary>
      {isOpen && <div class="fields">{children}</div>}
    </details>
  );
}
