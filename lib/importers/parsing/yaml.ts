import { LIMITS } from '@/lib/domain/limits';
import type { JsonObject } from '@/lib/domain/records';
import type { InputFile } from '../format';
import { readWholeText, tooLarge } from './bytes';

/** A YAML mapping as plain data. The parser is large, and is loaded only once an import meets such a file. */
export async function readYaml(file: InputFile): Promise<JsonObject> {
  if (file.size > LIMITS.requestBytes) throw tooLarge(file.name, LIMITS.requestBytes);
  const { parseYaml } = await import('./yaml-text');
  return parseYaml(await readWholeText(file), file.name);
}
