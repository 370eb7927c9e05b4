import { z } from 'zod';
import { isProblem, Problem } from '@/lib/domain/errors';
import { LIMITS } from '@/lib/domain/limits';
import { name } from '@/lib/domain/names';
import { VERDICTS } from '@/lib/domain/review';
import { validate } from '@/lib/domain/validate';
import { parseJson } from '@/lib/importers/parsing/json';
import { sampleLine } from '../push/schemas';
import { linesIn } from '../sent-body';

export const reviewLine = z.strictObject({
  ...sampleLine.pick({ dataset: true, item: true, subset: true, repeat: true }).shape,
  metric: name.nullish().describe('What the verdict or score is about. The default is the deciding or primary metric.'),
  verdict: z
    .enum(VERDICTS)
    .nullish()
    .describe('A verdict or a score replaces your earlier one, and null withdraws it.'),
  score: z.number().nullish().describe("In place of a verdict, on the scale of the samples' own scores."),
  note: z
    .string()
    .max(LIMITS.noteLength)
    .regex(/^[^\0\p{Cs}]*$/u, 'has a character that is not text')
    .nullish()
    .describe('It replaces your earlier note, which stays if this is left out.'),
  blind: z.boolean().optional().describe('The sample was drawn at random, and its recorded score was hidden.'),
});

/** `line` counts from 1, and `where` names it in a message. */
export type ReviewLine = z.infer<typeof reviewLine> & { line: number; where: string };

export const refusal = ({ where, line }: ReviewLine, field: string, cause: string) =>
  new Problem('invalid', `${where}: ${field}: ${cause}`, { line, field });

/** Gives any problem of `read` the line's number. */
export function checkedLine(line: number, where: string, read: () => unknown): ReviewLine {
  try {
    const given = validate(reviewLine, read(), where);
    if (given.verdict === undefined && given.score === undefined && given.note === undefined)
      throw new Problem('invalid', `${where}: give a verdict, a score or a note`);
    if (given.verdict && typeof given.score === 'number')
      throw new Problem('invalid', `${where}: give a verdict or a score, not both`, { field: 'score' });
    return { ...given, line, where };
  } catch (error) {
    throw isProblem(error) ? new Problem(error.code, error.message, { ...error.place, line }) : error;
  }
}

export const tooManyReviews = (most: number) =>
  new Problem('too_large', `There are more reviews than the limit of ${most} in one request. Send them in parts.`);

export function parseReviewLines(body: string, source = '', most = Infinity): ReviewLine[] {
  const lines = linesIn(body, most + 1);
  if (lines.length > most) throw tooManyReviews(most);
  return lines.map(({ text, line }) => {
    const where = `${source}line ${line}`;
    return checkedLine(line, where, () => parseJson(text, where));
  });
}
