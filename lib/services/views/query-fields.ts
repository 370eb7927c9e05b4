import { z } from 'zod';

/** A form sends a cleared field as an empty string, which must not be read as 0. */
export const optional = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => (typeof value === 'string' && value.trim() === '' ? undefined : value), schema.optional());

export const periodFields = {
  period: optional(z.string()),
  from: optional(z.string()),
  to: optional(z.string()),
  tz: optional(z.string()),
};

export const offset = optional(z.coerce.number().int().min(0));
