import { parseDocument } from 'yaml';
import { Problem } from '@/lib/domain/errors';
import { LIMITS } from '@/lib/domain/limits';
import type { JsonObject } from '@/lib/domain/records';
import type { InputFile } from '../format';
import { readWholeText, tooLarge } from './bytes';
import { asObject, parseJson } from './json';

function exactInteger(_: string, value: unknown): unknown {
  if (typeof value !== 'bigint') return value;
  return String(Number(value)) === String(value) ? Number(value) : String(value);
}

/** A YAML mapping as plain data. Python's tags are ignored, and the values under them kept. */
export async function readYaml(file: InputFile): Promise<JsonObject> {
  if (file.size > LIMITS.requestBytes) throw tooLarge(file.name, LIMITS.requestBytes);
  const text = await readWholeText(file);
  let json: string;
  let place = file.name;
  try {
    const document = parseDocument(text, {
      intAsBigInt: true,
      uniqueKeys: false,
      prettyErrors: false,
      logLevel: 'error',
    });
    const [fault] = document.errors;
    if (fault) {
      place += `, line ${text.slice(0, fault.pos[0]).split('\n').length}`;
      throw fault;
    }
    json = JSON.stringify(document.toJS() ?? null, exactInteger);
  } catch {
    // The parser's own message quotes the file, which may hold a key.
    throw new Problem('invalid', `${place}: not valid YAML`);
  }
  return asObject(parseJson(json, file.name));
}
