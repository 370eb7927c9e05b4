/** Why a run looks like a broken job, and not like a measure of the model. */
export const BROKEN = {
  errors: 'most of its samples ended in an error',
  empty: 'nearly all of its outputs are empty',
  truncated: 'nearly all of its answers were cut at the token limit',
  same_output: 'nearly all of its outputs are the same text',
  constant_answer: 'it gives one answer to nearly every item',
};
export type Broken = keyof typeof BROKEN;

/** The share of the samples that is "nearly all", and the fewest samples of which that says anything. */
export const NEARLY_ALL = 0.9;
export const FEWEST_SAMPLES = 5;

/** Null where none of an arm's runs looks broken. */
export function brokenSentence(runs: readonly { broken: Broken | null }[]): string | null {
  const causes = runs.flatMap(({ broken }) => broken ?? []);
  if (!causes[0]) return null;
  if (runs.length === 1) return `Its run looks broken: ${BROKEN[causes[0]]}.`;
  const [verb, which] = causes.length === 1 ? ['looks', 'that one'] : ['look', 'the latest of those'];
  return `${causes.length} of its ${runs.length} runs ${verb} broken. For ${which}, ${BROKEN[causes[0]]}. Archive a broken run to leave it out.`;
}
