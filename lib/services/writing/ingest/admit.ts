import { Problem } from '@/lib/domain/errors';
import { LIMITS } from '@/lib/domain/limits';
import type { Sample } from '@/lib/domain/records';
import { sampleRedactor } from '@/lib/domain/redact';
import { sample } from '@/lib/domain/sample-schema';
import { validate } from '@/lib/domain/validate';
import type { SamplesEvent } from '@/lib/importers/format';
import type { Packer, PackingRun } from './packer';

const MAX_REPEAT = 2 ** 32 - 1;
const transcript = sample.pick({ turns: true, explanations: true });

export const shortened = (text: string) => JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);

/** Only what a file can get wrong whatever its importer's types say: the whole schema would slow every import. */
function checkSample({ item, repeat = 0, turns, explanations }: Sample, row: number | undefined): void {
  const refuse = (cause: string) =>
    new Problem('invalid', `${row === undefined ? '' : `row ${row}: `}item ${shortened(item)} ${cause}`);
  if (item.length > LIMITS.itemIdLength) throw refuse(`is longer than the limit of ${LIMITS.itemIdLength} characters`);
  if (!Number.isInteger(repeat) || repeat < 0 || repeat > MAX_REPEAT)
    throw refuse(`has repeat ${repeat}, which is not a whole number from 0 to ${MAX_REPEAT}`);
  if (turns || explanations) validate(transcript, { turns, explanations }, `item ${shortened(item)}`);
}

/** Makes the function by which an importer's samples are redacted, checked and handed to `packer`. */
export function sampleAdmitter<Run extends PackingRun>(packer: Packer<Run>) {
  const redact = sampleRedactor();
  return (run: Run, { samples, rows }: SamplesEvent, restored?: { digest: string | null }): Promise<void> => {
    // A sealed report was redacted when it was first stored, and today's rules could change its digest.
    const redacted = restored?.digest ? samples : samples.map(redact);
    for (let at = 0; !restored && at < redacted.length; at++) checkSample(redacted[at]!, rows?.[at]);
    if (rows) run.rows.push(new Uint32Array(rows));
    return packer.add(run, redacted);
  };
}
