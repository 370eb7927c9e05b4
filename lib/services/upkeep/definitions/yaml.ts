import { isNode, isPair, LineCounter, parseDocument, stringify, visit } from 'yaml';
import type { Reader } from '@/db/executor';
import type { DefinitionsDocument } from '@/lib/domain/definitions';
import { messageOf, Problem } from '@/lib/domain/errors';
import { validate } from '@/lib/domain/validate';
import { checkAliasesFit, checkYamlFits } from '@/lib/domain/yaml-memory';
import { exportDefinitions } from './apply';
import { sensibleDefinitions } from './sensible';

/** These hold names and sentences, so `007` is not the number 7 there. */
const TEXT_FIELD =
  /^(title|description|datasets?|decides|tie_break|baseline|metric|no_worse_than|matches|family|cluster|human_ratings|ignore)$/;

/** Reads definitions as data. An error names the file, the line and the field. */
export function parseDefinitions(text: string, file: string): DefinitionsDocument {
  checkYamlFits(text, file);
  const lineCounter = new LineCounter();
  // The library's own check for repeated keys takes quadratic time.
  const yaml = parseDocument(text, { lineCounter, prettyErrors: false, merge: true, uniqueKeys: false });
  const placeOf = (offset: number) => `${file}, line ${lineCounter.linePos(offset).line}`;
  const [fault] = yaml.errors;
  if (fault) throw new Problem('invalid', `${placeOf(fault.pos[0])}: not valid YAML (${fault.message})`);
  visit(yaml, {
    Map(_, { items }) {
      const seen = new Set<string>();
      for (const { key } of items) {
        if (seen.has(String(key)) && isNode(key))
          throw new Problem('invalid', `${placeOf(key.range![0])}: ${key} is given twice`);
        seen.add(String(key));
      }
    },
    Scalar(place, node, path) {
      if (typeof node.value !== 'number') return;
      if (place === 'key' || TEXT_FIELD.test(String(path.findLast(isPair)?.key))) node.value = node.source;
    },
  });

  let value: unknown;
  try {
    value = yaml.toJS();
  } catch (error) {
    throw new Problem('invalid', `${file}: not valid YAML (${messageOf(error)})`);
  }
  checkAliasesFit(value, file);
  if (value === null)
    throw new Problem('invalid', `${file}: it is empty. It should hold metrics, goals, gates or settings.`);
  const issue = sensibleDefinitions.safeParse(value).error?.issues[0];
  const path = [...(issue?.path ?? []), ...(issue?.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [])];
  while (path.length > 0 && !yaml.hasIn(path)) path.pop();
  const node = yaml.getIn(path, true);
  return validate(sensibleDefinitions, value, isNode(node) && node.range ? placeOf(node.range[0]) : file);
}

export function definitionsYaml(document: DefinitionsDocument): string {
  return stringify(document, { lineWidth: 0, aliasDuplicateObjects: false });
}

export const storedYaml = async (db: Reader) => definitionsYaml(await exportDefinitions(db));
