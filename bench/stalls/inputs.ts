/** Inputs within the limits whose shape is as costly as it can be. */
import { createHash } from 'node:crypto';
import { strToU8, zipSync } from 'fflate';

/** A pushed sample, by its place in the run. The dataset is `d` and the item is that place. */
export type Line = (at: number) => object;

export function batchOf(samples: number, line: Line, from = 0): Buffer {
  const text = (_: unknown, at: number) => JSON.stringify({ dataset: 'd', item: from + at, ...line(from + at) });
  return Buffer.from(Array.from({ length: samples }, text).join('\n'));
}

/** Text that does not compress away. */
export const noise = (seed: number, characters: number) =>
  createHash('shake256', { outputLength: Math.ceil(characters * 0.75) })
    .update(String(seed))
    .digest('base64');

export const bare: Line = (at) => ({ scores: { correct: at % 3 ? 1 : 0 } });

export const withText =
  (characters: number, passes = (at: number) => at % 2): Line =>
  (at) => ({ output: noise(at + passes(at), characters), scores: { correct: passes(at) } });

export const inSubsets =
  (subsets: number, metrics: number): Line =>
  (at) => ({
    subset: `topic_${at % subsets}`,
    scores: Object.fromEntries(Array.from({ length: metrics }, (_, which) => [`m${which}`, (at + which) % 3 ? 1 : 0])),
  });

/** Each sample has one of the metrics. */
export const sparse =
  (metrics: number): Line =>
  (at) => ({ scores: { [`m${at % metrics}`]: (at % 7) / 7 } });

export const ownTagName: Line = (at) => ({ tags: { [`tag_${at}`]: 'x' }, scores: { correct: 0 } });

export const listOf = (bytes: number, element: string) =>
  `[${`${element},`.repeat(bytes / (element.length + 1))}${element}]`;

/** Each level names the one before it ten times. */
export const nestedAliases = (levels: number) =>
  Array.from({ length: levels }, (_, at) => `a${at}: &a${at} [${Array(10).fill(at ? `*a${at - 1}` : 'x')}]`).join('\n');

/** A workbook whose every row has the same long text as its output, which it holds once. */
export function repeatingWorkbook(characters: number, rows: number): Uint8Array {
  const inline = (text: string) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
  const header = ['system', 'dataset', 'item', 'output', 'correct'].map(inline).join('');
  const row = (_: unknown, at: number) =>
    `<row>${inline('arm')}${inline('d')}<c><v>${at}</v></c><c t="s"><v>0</v></c><c><v>${at % 2}</v></c></row>`;
  const relation = (id: string, kind: string, target: string) =>
    `<Relationship Id="${id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${kind}" Target="${target}"/>`;
  const parts = {
    'xl/workbook.xml': '<workbook><sheets><sheet name="results" r:id="sheet"/></sheets></workbook>',
    'xl/_rels/workbook.xml.rels': `<Relationships>${relation('sheet', 'worksheet', 'sheet.xml')}${relation('texts', 'sharedStrings', 'sharedStrings.xml')}</Relationships>`,
    'xl/sharedStrings.xml': `<sst><si><t>${'word '.repeat(characters / 5)}</t></si></sst>`,
    'xl/sheet.xml': `<worksheet><sheetData><row>${header}</row>${Array.from({ length: rows }, row).join('')}</sheetData></worksheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}
