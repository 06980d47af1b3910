import type { Atlas, Page, Plan } from "inlay-atlas";

import { byteSize, counted, numeral, percent } from "../../../src/atlas/output/viewer/wording.js";
import { fromProject } from "../model/downloads.js";
import { atlasKeys } from "../model/history.js";
import { chosenScale, scaleIndex } from "../model/selection.js";

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const sizeOf = ({ width, height }: Page) => `${width}×${height}`;

function Figure({ label, value, note }: { label: string; value: string; note: string }) {
  return <div class="figure"><dt>{label}</dt><dd>{value}</dd><dd class="muted">{note}</dd></div>;
}

function ScaleChoice({ plans }: { plans: Plan[] }) {
  return (
    <label class="figure">
      <span class="muted">Scale shown</span>
      <select value={scaleIndex.value} onChange={(event) => (chosenScale.value = Number(event.currentTarget.value))}>
        {plans.map(({ scale }, index) => <option value={index}>{scale}×</option>)}
      </select>
    </label>
  );
}

export function Costs({ atlas, plan }: { atlas: Atlas; plan: Plan }) {
  const { pages } = plan;
  const [largest] = pages.toSorted((first, second) => second.gpuBytes - first.gpuBytes);
  const forGame = [...atlas.files].filter(([path]) => !path.endsWith(String(atlasKeys.value.report ?? "\0")));
  const psnr = Math.min(...pages.map(({ loss }) => loss?.psnr ?? Infinity));
  return (
    <section class="costs" aria-label="Costs">
      <dl>
        <Figure label="Sprites" value={numeral(atlas.sprites)} note={counted(atlas.duplicates, "duplicate")} />
        <Figure label="Pages" value={numeral(pages.length)}
          note={largest ? (pages.length > 1 ? "up to " : "") + sizeOf(largest) : ""} />
        <Figure label="Occupancy" value={percent(plan.occupancy)} note="of the pages' area" />
        <Figure label="Download" value={byteSize(sum(forGame.map(([, file]) => file.length)))}
          note={counted(forGame.length, "file") + (atlas.plans.length > 1 ? ", all scales" : "")} />
        <Figure label="Graphics card" value={byteSize(sum(pages.map(({ gpuBytes }) => gpuBytes)))}
          note={atlasKeys.value.maps ? "and the same for each map" : "once loaded"} />
        {atlas.meshes > 0 && (
          <Figure label="Meshes" value={numeral(atlas.meshes)}
            note={`${numeral(atlas.meshVertices)} vertices, ${percent(atlas.meshCoverage)} drawn`} />
        )}
        {psnr < Infinity && <Figure label="Quality" value={`${psnr.toFixed(1)} dB`} note="PSNR of the worst page" />}
      </dl>
      {atlas.plans.length > 1 && <ScaleChoice plans={atlas.plans} />}
    </section>
  );
}

export function PageTable({ pages }: { pages: Page[] }) {
  return (
    <table class="table">
      <thead>
        <tr><th>Page</th><th>Size</th><th>Download</th><th>Graphics card</th><th>PSNR</th><th>Worst sprite</th></tr>
      </thead>
      <tbody>
        {pages.map((page) => (
          <tr key={page.file}>
            <td class="name">{fromProject(page.file)}</td>
            <td>{sizeOf(page)}</td>
            <td>{byteSize(page.bytes)}</td>
            <td>{byteSize(page.gpuBytes)}</td>
            <td>{page.loss ? `${page.loss.psnr.toFixed(1)} dB` : "Exact"}</td>
            <td class="name">{page.loss?.worstSprite?.name ?? "None"}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
