/** Names the system and the dataset of tables that do not, by what tells their files apart. */
import path from 'node:path';
import { groupBy } from '@/lib/domain/group-by';
import type { ImportOptions, InputFile } from '../../format';
import { questionKey } from '../../recording/settings';
import type { Advice } from '../advice';
import type { OpenTable } from '../opened';
import { type Note, quote } from '../table';
import { textsOf } from './cells';
import { benchmarkIn, looksLikeModel, tellingPart } from './vocabulary';

/** What a table shows of itself, to be held against the tables near it. */
export interface Unnamed {
  /** Its own, and null where it lacks them. */
  systems: string[] | null;
  lacksDataset: boolean;
  onlyModel?: string;
  /** Fingerprints of some of its questions. */
  questions: string[];
  isWhole: boolean;
  stem: string;
  folder: string;
  /** The folder above. */
  parent: string;
  folderPath: string;
}

export interface Naming {
  system?: string;
  dataset?: string;
  /** Tells apart files that name the same system. */
  file?: string;
}

const COMPARED_QUESTIONS = 200;
const SHARD = /(?:^|[-_.])(?:(?:shard|part|chunk|worker)[-_]?\d+(?:[-_]?of[-_]?\d+)?|\d+[-_]of[-_]\d+)$/i;
const NO_FOLDER = 'results';

export function unnamedOf(file: InputFile, open: OpenTable, options: ImportOptions): Unnamed {
  const { roles, onlyModel, itemising } = open.columns;
  const [system, question] = [roles.get('system'), roles.get('question') ?? roles.get('input')];
  // An upload's files lie in a temporary folder, whose name means nothing.
  const { dir, name } = path.parse(options.isUpload ? file.name : file.path);
  return {
    systems: system ? [...new Set(textsOf(open, system))] : options.system ? [options.system] : null,
    lacksDataset: !roles.has('dataset') && !options.dataset,
    onlyModel,
    // The least fingerprints are the same ones in whatever order the rows come.
    questions: [...new Set(question && textsOf(open, question))].map(questionKey).sort().slice(0, COMPARED_QUESTIONS),
    isWhole: open.isWhole,
    // Rows that are known by their place cannot be joined with others.
    stem: itemising?.by === 'row' ? name : name.replace(SHARD, ''),
    folder: path.basename(dir) || NO_FOLDER,
    parent: path.basename(path.dirname(dir)).replace(/^\.$/, '') || NO_FOLDER,
    folderPath: path.posix.dirname(file.name),
  };
}

/** Returns whether a table has a value in common with another of its group. Shards of one file count as one table. */
function sharing(tables: Unnamed[], groupOf: (table: Unnamed) => string, valuesOf: (table: Unnamed) => string[]) {
  const keysOf = (table: Unnamed) => valuesOf(table).map((value) => `${groupOf(table)}\n${value}`);
  const holders = new Map<string, string | null>();
  for (const table of tables) {
    const own = `${table.folderPath}\n${table.stem}`;
    for (const key of keysOf(table)) holders.set(key, holders.has(key) && holders.get(key) !== own ? null : own);
  }
  return (table: Unnamed) => keysOf(table).some((key) => holders.get(key) === null);
}

export function nameTables(tables: Unnamed[]): Map<Unnamed, Naming> {
  const inFolder = ({ folderPath }: Unnamed) => folderPath;
  const ofOneName = ({ folderPath, stem }: Unnamed) => `${path.posix.dirname(folderPath)}\n${stem}`;
  const hasNamesake = sharing(tables, ofOneName, () => ['']);
  const asksAsNamesake = sharing(tables, ofOneName, ({ questions }) => questions);
  const asksAsNeighbour = sharing(tables, inFolder, ({ questions }) => questions);
  const hasKnownQuestions = ({ questions, isWhole }: Unnamed) => isWhole && questions.length > 0;
  const hasKnownNeighbour = sharing(tables, inFolder, (table) => (hasKnownQuestions(table) ? [''] : []));
  const hasNeighbour = sharing(tables, inFolder, () => ['']);
  const sharesSystem = sharing(tables, inFolder, ({ systems }) => systems ?? []);

  function byPlace(table: Unnamed): { run: string; dataset: string } {
    const { stem, folder, parent } = table;
    const telling = tellingPart(stem);
    const isRunFolder =
      looksLikeModel(folder) ||
      asksAsNamesake(table) ||
      (!telling && hasNamesake(table) && table.questions.length === 0);
    if (!stem || (isRunFolder && !looksLikeModel(stem) && !(benchmarkIn(folder) && !looksLikeModel(folder)))) {
      // In a run's folder, files that ask the same questions are variants of that run.
      if (telling && asksAsNeighbour(table)) return { run: `${folder}/${stem}`, dataset: parent };
      return { run: folder, dataset: telling || parent };
    }
    if (!table.lacksDataset) return { run: stem, dataset: folder };
    const benchmark = benchmarkIn(stem);
    const rest = benchmark && tellingPart(stem.replace(benchmark, ''));
    if (benchmark && !table.systems && looksLikeModel(rest!)) return { run: rest!, dataset: benchmark };
    const isOwnDataset = table.systems
      ? sharesSystem(table) || stem.startsWith(benchmark ?? '/')
      : hasKnownNeighbour(table) && !looksLikeModel(stem);
    if (!asksAsNeighbour(table) && (rest === '' || isOwnDataset)) return { run: folder, dataset: telling || stem };
    return { run: (!telling && !hasNeighbour(table) && table.onlyModel) || stem, dataset: folder };
  }

  const places = new Map(tables.map((table) => [table, byPlace(table)]));
  const byDataset = (table: Unnamed) => places.get(table)!.dataset;
  const hasRival = sharing(
    tables.filter(({ lacksDataset }) => lacksDataset),
    byDataset,
    ({ systems }) => systems ?? [],
  );
  const namesakes = groupBy(
    tables.filter(({ systems }) => !systems),
    (table) => `${places.get(table)!.run}\n${byDataset(table)}`,
  );
  return new Map(
    tables.map((table) => {
      const { run, dataset } = places.get(table)!;
      // Two trees may each have a `gsm8k/a.csv`, and only the whole path tells those apart.
      const isTaken = namesakes.get(`${run}\n${dataset}`)?.some(({ folderPath }) => folderPath !== table.folderPath);
      const naming: Naming = {
        system: table.systems ? undefined : isTaken ? `${table.parent}/${run}` : run,
        dataset: table.lacksDataset ? dataset : undefined,
        file: table.lacksDataset && hasRival(table) ? run : undefined,
      };
      return [table, naming];
    }),
  );
}

export function namingNotes({ system, dataset, file }: Naming, advice: Advice): Note[] {
  const lacking = [system && 'system', dataset && 'dataset'].filter(Boolean) as string[];
  if (lacking.length === 0) return [];
  const names = [system && 'the system', dataset && `the dataset, ${quote(dataset)}`].filter(Boolean).join(' and ');
  return [
    {
      fact: `it has no ${lacking.join(' or ')} column, so the names of the file and its folders give ${names}.`,
      mend: `To name ${lacking.length > 1 ? 'them' : 'it'} yourself, ${advice.name(...lacking)}.`,
    },
    ...(file ? [{ fact: 'another file has the same system and dataset, so each file is an arm of its own.' }] : []),
  ];
}
