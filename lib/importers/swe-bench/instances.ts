import { rule } from '@/lib/domain/built-in-descriptions';
import type { Json, JsonObject, Sample } from '@/lib/domain/records';
import type { Folder } from '../finding/folders';
import { asArray, asObject, asText, member, readJson } from '../parsing/json';
import { readLogEnd, readTextEnd } from '../parsing/log';
import { TEST_OUTPUT_BYTES } from '../recording/agents';
import { describedMetric } from '../recording/metrics';
import { listing, type Notes } from '../recording/notes';

export const RESOLVED = describedMetric(
  'swe-bench',
  'resolved',
  rule("Whether the patch makes the issue's tests pass and breaks no other. An empty patch or an error is unresolved."),
);

/** The run report's lists. An instance that is in two has the outcome of the first. */
export const OUTCOMES = {
  resolved_ids: 'resolved',
  unresolved_ids: 'unresolved',
  empty_patch_ids: 'empty patch',
  error_ids: 'error',
  incomplete_ids: 'no prediction',
} as const;
export type Outcome = (typeof OUTCOMES)[keyof typeof OUTCOMES];

const REASONS: Record<Outcome, string> = {
  resolved: '',
  unresolved: 'Some tests fail with the patch.',
  'empty patch': 'The patch is empty, so no test was run.',
  error: 'The evaluation ended in an error.',
  'no prediction': 'No patch was submitted for this instance.',
};
const LONGEST_PATCH_BYTES = 2 ** 20;

function failedTests(status: Json | undefined, wording: string): string[] {
  const { success, failure } = asObject(status);
  const names = asArray(failure).map(String);
  const all = names.length + asArray(success).length;
  return names.length === 0 ? [] : [`${wording} (${names.length} of ${all}): ${listing(names)}`];
}

function whyUnresolved(report: JsonObject): string {
  if (report.patch_successfully_applied === false)
    return 'The patch was not applied, or the tests gave no readable output.';
  const { FAIL_TO_PASS, PASS_TO_PASS } = asObject(report.tests_status);
  return [
    ...failedTests(FAIL_TO_PASS, 'Tests that the patch should fix still fail'),
    ...failedTests(PASS_TO_PASS, 'Tests that passed before now fail'),
  ].join('\n\n');
}

function whyError(log: string): string {
  const cause = /Patch Apply Failed/.test(log)
    ? 'The patch did not apply.'
    : /Test timed out/.test(log)
      ? 'The tests ran out of time.'
      : REASONS.error;
  return `${cause}\n\n${log}`.trim();
}

/** `stated` is the run report's outcome, and `diagnosis` its guess at a fault of the environment. Null while the instance runs. */
export async function readInstance(
  id: string,
  stated: Outcome | null,
  diagnosis: Json | undefined,
  files: Folder,
  notes: Notes,
): Promise<Sample | null> {
  const file = stated === null || stated === 'unresolved' ? files.get('report.json') : undefined;
  const document = file && (await notes.attempt("An instance's tests are not shown", () => readJson(file)));
  const report = asObject(member(document, id));
  if (stated === null && typeof report.resolved !== 'boolean') return null;
  const outcome = stated ?? (report.resolved ? 'resolved' : 'unresolved');
  const log = outcome === 'error' ? await readLogEnd(files.get('run_instance.log'), TEST_OUTPUT_BYTES) : '';
  const reason = (outcome === 'unresolved' && whyUnresolved(report)) || (log && whyError(log)) || REASONS[outcome];
  const suspected = asText(diagnosis) ? `\n\nThe harness suspects the environment: ${diagnosis}` : '';
  // A run id that is used again leaves the earlier patch in the logs.
  const patch = outcome === 'no prediction' ? undefined : files.get('patch.diff');
  return {
    item: id,
    subset: /^([^_]\S*)__(\S+)-\d+$/.exec(id)?.slice(1).join('/'),
    output: outcome === 'empty patch' ? '' : patch && (await readTextEnd(patch, LONGEST_PATCH_BYTES)),
    explanations: reason ? { [RESOLVED.id]: reason + suspected } : undefined,
    scores: { [RESOLVED.id]: Number(outcome === 'resolved') },
    tags: { harness_outcome: outcome },
  };
}
