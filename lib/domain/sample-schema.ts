/** A sample, as importers give it, the push API takes it and an export holds it. `records.ts` names its types. */
import { z } from 'zod';
import { longList } from './first-fault';
import { keyedBy } from './names';
import type { Json, JsonObject } from './records';

/** What is checked here is parsed JSON already. */
export const anyJson = z.unknown() as z.ZodType<Json>;

const isObject = (value: unknown) => typeof value === 'object' && value !== null && !Array.isArray(value);

/** Checked in place, as `z.record` copies every member. */
export const anyObject = <Value = JsonObject>(expected = 'expected an object') =>
  z.custom<Value>(isObject, expected).meta({ type: 'object' });

export const part = z.discriminatedUnion('type', [
  z.strictObject({ type: z.enum(['text', 'reasoning', 'error']), text: z.string() }),
  z.strictObject({
    type: z.literal('tool_call'),
    name: z.string(),
    id: z.string().optional(),
    arguments: anyJson.optional(),
  }),
  z.strictObject({
    type: z.literal('tool_result'),
    name: z.string().optional(),
    id: z.string().optional().describe('The id of the call that it answers.'),
    text: z.string(),
  }),
]);

const spent = z.number().optional().describe('What the model spent on this turn, where the source says.');

export const turn = z.strictObject({
  role: z.string(),
  content: z.union([z.string(), longList(z.array(part))], 'expected text or a list of parts'),
  tokens_in: spent,
  tokens_out: spent,
  duration_ms: spent,
});

/** Checked in place: copying every score would take longer than storing it. */
export function scoresOf<Score>(types: readonly ('number' | 'boolean')[], expected: string) {
  return anyObject<Record<string, Score | null>>('expected an object of scores')
    .check(({ value, issues }) => {
      for (const metric in value) {
        const score = value[metric];
        if (score === null || (types as readonly string[]).includes(typeof score)) continue;
        issues.push({ code: 'custom', input: score, path: [metric], message: expected });
        return;
      }
    })
    .meta({ type: 'object', additionalProperties: { type: [...types, 'null'] } });
}

const texts = keyedBy(z.string(), z.string());

export const sample = z.object({
  item: z.string(),
  subset: z.string().optional().describe('The leaf subset. An item is identified by subset and id together.'),
  repeat: z.uint32().optional().describe('Tells attempts at one item apart.'),
  /**
   * A short fingerprint of the question's own content, from before any prompt was applied: equal only for the same
   * question. Absent where the source does not have that.
   */
  question: z.string().optional(),
  input: anyJson.optional().describe('A list of turns is shown as a conversation.'),
  expected: anyJson.optional(),
  output: anyJson.optional().describe('The final answer.'),
  turns: longList(z.array(turn))
    .optional()
    .describe(
      "What followed the input, where that is more than the answer's text: reasoning, tool calls and their results.",
    ),
  explanations: texts.optional().describe('Why a scorer or judge gave its score, whole, by metric id.'),
  error: z.string().optional().describe('The attempt did not run to its end, and stays out of every mean.'),
  /** By metric id. Null, NaN and infinite scores are missing. */
  scores: scoresOf<number>(['number'], 'expected a number or null'),
  tags: texts.optional(),
});
