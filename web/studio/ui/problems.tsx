import type { Diagnostic } from "inlay-atlas";

import { counted } from "../../../src/atlas/output/viewer/wording.js";
import { join } from "../files/paths.js";
import { fromProject } from "../model/downloads.js";
import { isSource, leaveOut } from "../model/leaving_out.js";
import { sentence } from "../model/options.js";
import { Button } from "./button.js";
import { Icon } from "./icon.js";
import { openDialog } from "./open_dialog.js";

const maxShown = 200;

/** A diagnostic puts keys between backticks. */
const withCode = (text: string) => text.split("`").map((part, index) => (index % 2 ? <code>{part}</code> : part));

function Problem({ problem, isLeftOut }: { problem: Diagnostic; isLeftOut: boolean }) {
  const { severity, file, line, sprite, cause, remedy } = problem;
  const subject = file === null ? sprite : fromProject(file) + (line === null ? "" : `, line ${line}`);
  return (
    <li class={`problem problem-${severity}`}>
      <Icon name="alert" />
      <div>
        <span class="visually-hidden">{sentence(severity)}: </span>
        {subject && <strong class="name">{subject} </strong>}
        {isLeftOut && <span class="badge">Left out</span>} {withCode(subject ? cause : sentence(cause))}
        {remedy && <p class="muted">{withCode(sentence(remedy))}</p>}
      </div>
    </li>
  );
}

export function ProblemList({ problems, leftOut = [] }: { problems: Diagnostic[]; leftOut?: Diagnostic[] }) {
  return (
    <ul class="problems" aria-label="Problems">
      {problems.slice(0, maxShown).map((each) => <Problem problem={each} isLeftOut={leftOut.includes(each)} />)}
      {problems.length > maxShown && <li class="muted">And {counted(problems.length - maxShown, "more problem")}.</li>}
    </ul>
  );
}

/** The ways on from a build that failed. */
export function Remedies({ diagnostics }: { diagnostics: Diagnostic[] }) {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  const sources = [...new Set(errors.map(({ file }) => join(file ?? "")))].filter(isSource);
  return (
    <div class="actions">
      {sources.length > 0 && (
        <Button label={`Leave out ${counted(sources.length, "file")}`} onClick={() => leaveOut(sources)} />
      )}
      <Button icon="code" label="Edit inlay.toml" onClick={() => (openDialog.value = "project")} />
    </div>
  );
}
