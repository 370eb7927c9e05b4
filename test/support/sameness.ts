import { readTree } from './importing';

/** How the importers place two runs: as repeats of one arm, as two arms of one test, or as two tests. */
export async function relationOf(one, other) {
  const [a, b] = [(await readTree(one)).tasks[0].record, (await readTree(other)).tasks[0].record];
  const differ = (part) => canonical(a.runs[0][part]) !== canonical(b.runs[0][part]);
  const relation = differ('test') ? 'another test' : differ('settings') ? 'another arm' : 'a repeat';
  const hidden = relation !== 'a repeat' && canonical(a.snapshot) === canonical(b.snapshot);
  return hidden ? `${relation}, for a reason that the snapshot does not show` : relation;
}

const canonical = (value) =>
  JSON.stringify(value, (_, part) =>
    part && typeof part === 'object' && !Array.isArray(part) ? Object.fromEntries(Object.entries(part).sort()) : part,
  );
