import { z } from 'zod';
import { keyedBy, typedName } from '@/lib/domain/names';
import { resolveZone } from '@/lib/domain/periods';
import { validate } from '@/lib/domain/validate';
import type { ImportOptions } from '@/lib/importers/format';
import { parseJson } from '@/lib/importers/parsing/json';
import { LAYOUTS } from '@/lib/importers/table-layouts';

const tableOptions = z.strictObject({
  system: typedName.optional(),
  dataset: typedName.optional(),
  map: keyedBy(z.string(), z.string()).optional(),
  missing: z.array(z.string()).optional(),
  correct: z.array(z.string()).optional(),
  layout: z.enum(LAYOUTS).optional(),
  headerRow: z.int().min(1).optional(),
});

const uploadOptions = tableOptions.extend({
  tz: z.string().optional(),
  advice: z.enum(['flags', 'page']).optional(),
  tables: keyedBy(z.string(), tableOptions).optional(),
});

/** The `options` field of an upload: the flags of `steelyard import`, as JSON. */
export function parseUploadOptions(field = '{}'): ImportOptions {
  const options = validate(uploadOptions, parseJson(field, 'options'), 'options');
  return { ...options, tz: resolveZone(options.tz), isUpload: true };
}
