import { z } from 'zod';
import { parseSettings } from '@/lib/domain/decision/settings-param';
import { name } from '@/lib/domain/names';

/** A form sends a cleared field as an empty string, which must not be read as 0. */
export const optional = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => (typeof value === 'string' && value.trim() === '' ? undefined : value), schema.optional());

export const periodFields = {
  period: optional(z.string()).describe('Such as 7d, 30d or last-month.'),
  from: optional(z.string()).describe('The first day, as 2026-10-01.'),
  to: optional(z.string()).describe('The last day.'),
  tz: optional(z.string()).describe("The days' time zone. The default is the machine's."),
};

export const family = optional(name).describe('Only the systems of this family.');

export const offset = optional(z.coerce.number().int().min(0));

export const settingsField = optional(
  z
    .string()
    .max(5_000)
    .refine((text) => parseSettings(text) !== null, 'expected NAME:VALUE, such as shots:5,dtype:float16'),
).describe('Keep only the arms with these settings, as shots:5,dtype:float16.');

export const taskId = z.string().describe("The task's id, as `tasks` lists it.");

export const samplesField = optional(z.stringbool()).describe(
  "Put samples' text into an HTML or Markdown file, which otherwise has none.",
);
/** How many samples such a file quotes. */
export const SAMPLES_QUOTED = 20;
