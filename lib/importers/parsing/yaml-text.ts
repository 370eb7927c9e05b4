import { parseDocument } from 'yaml';
import { isProblem, Problem } from '@/lib/domain/errors';
import type { JsonObject } from '@/lib/domain/records';
import { checkAliasesFit, checkYamlFits } from '@/lib/domain/yaml-memory';
import { asObject, parseJson } from './json';

function exactInteger(_: string, value: unknown): unknown {
  if (typeof value !== 'bigint') return value;
  return String(Number(value)) === String(value) ? Number(value) : String(value);
}

/** Python's tags are ignored, and the values under them kept. */
export function parseYaml(text: string, fileName: string): JsonObject {
  checkYamlFits(text, fileName);
  let json: string;
  let place = fileName;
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
    const value = document.toJS() ?? null;
    checkAliasesFit(value, fileName);
    json = JSON.stringify(value, exactInteger);
  } catch (error) {
    if (isProblem(error)) throw error;
    // The parser's own message quotes the file, which may hold a key.
    throw new Problem('invalid', `${place}: not valid YAML`);
  }
  return asObject(parseJson(json, fileName));
}
