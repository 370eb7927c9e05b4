import { Problem } from '@/lib/domain/errors';
import type { ImportOptions, InputFile, SamplesEvent } from '../format';
import type { Piece } from '../parsing/bytes';
import { addTo } from '../recording/tally';
import type { Column, Columns } from './columns';
import { reportedValues } from './companions';
import { gapIn, likelyMend } from './gaps';
import { isBlank, itemNamer } from './guess/items';
import type { Naming } from './guess/naming';
import type { MarkerCounts } from './markers';
import { columnName } from './names';
import type { OpenTable, TableKind } from './opened';
import { type Entry, RowReader } from './row-reader';
import { type LearntScores, MarksNeeded, type ScoreReader } from './scores';
import { quote, type Row, rowProblem } from './table';
import type { Run, RunCounts, Tasks } from './tasks';
import { isTotalRow } from './totals';

/** A file that is ready to be read, with the choices that apply to it. */
export interface TableFile {
  file: InputFile;
  kind: TableKind;
  options: ImportOptions;
  naming?: Naming;
}

/** What the rows so far have taught, on which the reading of the next may depend. Most rows teach nothing new. */
interface Learnt {
  uses: [key: Column['key'], use: Column['use']][];
  scores: LearntScores;
}

/** All else that rows leave behind. It adds up, so it can be counted for each piece of a table apart. */
export interface Counts {
  runs: RunCounts;
  markers: MarkerCounts;
  leads: Map<string, number>;
  totals: string[];
}

/** Names a long table's figure after its metric. Other numbers in the row, such as `stderr`, belong to that metric too. */
function widen({ sample }: Entry, { metric, value }: NonNullable<Columns['long']>): void {
  const { [metric.name]: given, ...tags } = sample.tags ?? {};
  if (given === undefined) return;
  const name = columnName(given);
  const scores = Object.entries(sample.scores).map(([key, score]) => [
    key === value.name ? name : `${name}_${key}`,
    score,
  ]);
  Object.assign(sample, { tags, scores: Object.fromEntries(scores) });
}

/** Sorts the rows of one table into `tasks`. */
export class TableReader {
  readonly scores: ScoreReader;
  /** The numbers of the rows that were passed over. */
  readonly totals: string[] = [];
  readonly blanks: string[] = [];
  private readonly rows: RowReader;
  private readonly options: ImportOptions;
  private readonly long: Columns['long'];
  private readonly nameItem?: (entry: Entry) => void;

  /** `inherited` is what another reader of the same table has learnt. It is then for that one to survey the table. */
  constructor(
    readonly open: OpenTable,
    private readonly tasks: Tasks,
    private readonly file: Pick<TableFile, 'options' | 'naming'> & { sheet?: string },
    private readonly inherited?: string,
  ) {
    const { table, columns } = open;
    // A role that the user mapped to a column which is not there is a mistake, and no guess covers it up.
    const nameOf = (role: 'system' | 'dataset') =>
      file.options[role] ?? (columns.unmatched.has(role) ? undefined : file.naming?.[role]);
    this.options = { ...file.options, system: nameOf('system'), dataset: nameOf('dataset') };
    const gap = gapIn(columns, this.options);
    if (gap) throw new Problem('invalid', `${table.name}: ${gap}`);
    const { uses = [], scores }: Partial<Learnt> = JSON.parse(inherited ?? '{}');
    for (const [at, [key, use]] of uses.entries()) (columns.all[at] ?? columns.at(String(key))).use = use;
    this.rows = new RowReader(table, columns, scores);
    this.scores = this.rows.scores;
    this.long = columns.long;
    this.nameItem = columns.itemising && itemNamer(columns);
  }

  /** As text, to be sent and compared. */
  get learnt(): string {
    const uses = this.open.columns.all.map(({ key, use }): Learnt['uses'][number] => [key, use]);
    return JSON.stringify({ uses, scores: this.scores.learnt } satisfies Learnt);
  }

  /** A row's item or repeat follows from the rows before it, or it is checked against them. */
  get needsOrder(): boolean {
    const { columns } = this.open;
    return columns.isSummary || this.nameItem !== undefined || this.tasks.hasSeeds;
  }

  async *read(piece?: Piece): AsyncGenerator<SamplesEvent> {
    for await (const { rows, numbers } of this.open.table.batches(piece)) {
      const stopped = this.addRows(rows, numbers, 0);
      if (stopped < rows.length) {
        await this.scores.surveyMarks();
        this.addRows(rows, numbers, stopped);
      }
      yield* this.tasks.takeSamples();
    }
  }

  takeCounts(): Counts {
    const { tasks, scores, totals, open } = this;
    return { runs: tasks.counts, markers: open.columns.markers.takeCounts(), leads: scores.leads, totals };
  }

  /** Returns the run that each of the counted runs is a part of. */
  addCounts({ runs, markers, leads, totals }: Counts): Run[] {
    this.open.columns.markers.addCounts(markers);
    for (const [label, lead] of leads) addTo(this.scores.leads, label, lead);
    for (const row of totals) this.totals.push(row);
    return this.tasks.addCounts(runs);
  }

  /** Returns where it stopped, which is short of the end only at a number that cannot be read yet. */
  private addRows(rows: Row[], numbers: number[], from: number): number {
    let at = from;
    try {
      for (; at < rows.length; at++) {
        if (isTotalRow(rows[at]!, this.open.columns)) this.totals.push(String(numbers[at]));
        else this.add(this.rows.read(rows[at]!, numbers[at]!), numbers[at]!);
      }
    } catch (error) {
      if (!(error instanceof MarksNeeded) || this.inherited) throw error;
    }
    return at;
  }

  private add(entry: Entry, row: number): void {
    const { tasks, options, nameItem, blanks } = this;
    const { table, columns } = this.open;
    const { naming, sheet } = this.file;
    const { advice } = columns;
    entry.system ||= options.system ?? '';
    entry.dataset ||= options.dataset ?? '';
    if (!entry.system || !entry.dataset) {
      const role = entry.system ? 'dataset' : 'system';
      throw rowProblem(table.name, row, `it names no ${role}. Fill it in, remove the row, or ${advice.name(role)}.`);
    }
    if (naming?.file) entry.settings = { ...entry.settings, file: naming.file };
    if (sheet) entry.settings = { ...entry.settings, sheet };
    if (!columns.isSummary) {
      if (nameItem && isBlank(entry, columns)) return void blanks.push(String(row));
      nameItem?.(entry);
      if (!entry.sample.item) throw rowProblem(table.name, row, 'it names no item. Fill it in or remove the row.');
      tasks.addSample(entry, table.name, row);
      return;
    }
    const { long } = this;
    if (long) widen(entry, long);
    const earlier = tasks.addSummary(
      entry,
      reportedValues(entry.sample.scores, entry.n, columns.all),
      table.name,
      row,
      long !== null,
    );
    if (earlier === undefined) return;
    const differing = columns.all.find(({ name }) => earlier.tags[name] !== entry.sample.tags?.[name]);
    const asSamples = long
      ? ''
      : `, and the table has no item column. If each row is a sample, ${likelyMend(columns, 'item')}, or ${advice.layout('samples')}`;
    const asRuns = differing
      ? `If ${quote(differing.label)} names a part of the dataset, ${advice.read(['subset', differing.label])}; if a variant of the system, ${advice.read([`settings.${differing.name}`, differing.label])}.`
      : 'If each is a whole run, tell them apart in a repeat or task column.';
    const cause = `${quote(entry.system)} on ${quote(entry.dataset)} is in row ${earlier.row} too${asSamples}. ${asRuns}`;
    throw rowProblem(table.name, row, cause);
  }
}
