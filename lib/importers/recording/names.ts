import type { Json, MetricKind } from '@/lib/domain/records';
import { asCount, asObject } from '../parsing/json';

const LONGEST_NAME = 200;
const MOST_TAGS = 20;
const STEP = /^(?:(?:global|train|training|checkpoint|ckpt)[_-]?)?step$/i;

/** Free text, such as a prompt's label, as a name on one line. */
export function oneLine(text: string, longest = LONGEST_NAME): string {
  const line = text
    .slice(0, 4 * longest)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  // The cut may fall inside a surrogate pair.
  return (line.length > longest ? `${line.slice(0, longest - 1)}…` : line).replace(/\p{Cs}/gu, '');
}

/** What a metric's or scorer's name says about how it is computed. */
export function kindByName(name: string): MetricKind {
  if (/judge|model.graded|llm.(?:rubric|grade|eval)|^g(?:pt4?)?.eval/i.test(name)) return 'llm_judge';
  return /bleu|gleu|rouge|chrf|meteor|^ter$/i.test(name) ? 'overlap' : 'rule';
}

/** The short, plain members of a sample's metadata, which are the ones that a reader can group by. */
export function tagsOf(metadata: Json | undefined): Record<string, string> {
  const plain = Object.entries(asObject(metadata)).filter(
    ([key, value]) => typeof value !== 'object' && /^[^_]/.test(key) && String(value).length <= LONGEST_NAME,
  );
  return Object.fromEntries(plain.slice(0, MOST_TAGS).map(([key, value]) => [key, String(value)]));
}

/** The training step that a run's own labels state. */
export function statedStep(labels: Json | undefined): number | null {
  const [, step] = Object.entries(asObject(labels)).find(([key]) => STEP.test(key)) ?? [];
  return asCount(step);
}

/** Such tags tell of one output: what a scorer said of it, or why it ended. They differ by arm, so they group no items. */
export const isScorerRemark = (tag: string) =>
  /^(?:extracted|stop_reason|harness_outcome|(?:answer|explanation) \(.+\))$/.test(tag);

/** The name of a column or tag that may hold a verdict in words. */
export const VERDICT_NAME =
  /(?:^|_)(?:label|verdict|grade|judge?ment|judge|result|outcome|eval|evaluation|assessment|correct|correctness|rating)$/;
