import { damaged, diagnostics, hasFailed } from "../model/packer.js";
import { plan } from "../model/selection.js";
import { importProblems } from "../model/session.js";
import { PageTable } from "./costs.js";
import { ProblemList, Remedies } from "./problems.js";
import { useDraft } from "./use_draft.js";

type Panel = "problems" | "pages" | "none";

/** The problems and the pages, below the atlas. A new error opens it. */
export function Drawer() {
  const all = [...diagnostics.value, ...damaged.value, ...importProblems.value];
  const errors = all.filter(({ severity }) => severity === "error");
  const problems = [...errors, ...all.filter(({ severity }) => severity !== "error")];
  const [chosen, choose] = useDraft<Panel>(errors.length, errors[0]?.cause);
  const panel = chosen ?? (errors.length > 0 ? "problems" : "none");
  const tab = (name: Panel, label: string, badge: number, tone: string) => (
    <button type="button" class="tab" aria-expanded={panel === name}
      onClick={() => choose(panel === name ? "none" : name)}>
      {label} <span class={`badge ${tone}`}>{badge}</span>
    </button>
  );
  return (
    <section class="drawer" aria-label="Problems and pages">
      <div class="tabs">
        {tab("problems", "Problems", problems.length, problems[0] ? `badge-${problems[0].severity}` : "")}
        {tab("pages", "Pages", plan.value?.pages.length ?? 0, "")}
        {panel === "none" && <p class="drawer-summary">{problems[0]?.cause}</p>}
      </div>
      {panel !== "none" && (
        <div class="drawer-body" tabindex={0}>
          {panel === "pages" && <PageTable pages={plan.value?.pages ?? []} />}
          {panel === "problems" && <ProblemList problems={problems} leftOut={damaged.value} />}
          {panel === "problems" && problems.length === 0 && <p class="muted">There are no problems.</p>}
          {panel === "problems" && hasFailed.value && <Remedies diagnostics={diagnostics.value} />}
        </div>
      )}
    </section>
  );
}
