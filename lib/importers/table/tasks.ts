import type { JsonObject, ReportedValue, Sample, TaskStatus } from '@/lib/domain/records';
import { entryOf } from '@/lib/importers/recording/tally';
import type { ImportEvent, ImportOptions, SamplesEvent } from '../format';
import { type Advice, adviceFor } from './advice';
import { type DateEvidence, Dating, type Span, widened } from './dating';
import type { Entry } from './row-reader';
import { checkSpellings } from './spellings';
import { type Place, quote, rowProblem } from './table';
import { monthsNote, stepOf, taskEvent } from './task-event';

/** What says which task and run a row belongs to. */
type Names = Omit<Entry, 'sample'>;

export interface Task {
  handle: string;
  /** Its first row. `repeat` is set in a summary, where each is a task of its own. */
  first: Names & Place & { repeat?: number };
  /** Another arm, or another repeat of a summary, has the id that its rows give. */
  isVariant: boolean;
  runs: Map<string, Run>;
  span?: Span;
  /** The tables that it has rows in, each with its own dates. */
  tables: Map<string, Span | undefined>;
}

interface SummaryRow {
  row: number;
  tags: Record<string, string>;
}

export interface Run {
  task: Task;
  dataset: string;
  settings: JsonObject | undefined;
  /** What, beside the names, sets its rows apart from others. */
  variant: string;
  /** The repeat that each seed stands for. */
  seeds: Map<string, number>;
  /** Where it begins, and how many rows it has. */
  place: Place;
  size: number;
  span?: Span;
  samples: Sample[];
  rows: number[];
  reported: ReportedValue[];
  /** In a summary, the row that gave each subset's values or, in a long one, each of them. */
  summaryRows: Map<string, SummaryRow>;
  tags: [string, string][];
}

/** What the rows of one piece add to the tasks. Its runs are in the order in which they begin. */
export interface RunCounts {
  runs: (Pick<Run, 'dataset' | 'settings' | 'variant' | 'place' | 'size' | 'span'> & {
    handle: string;
    names: Names;
  })[];
  dates: DateEvidence;
}

const settingsKey = ({ settings }: Entry) => (settings ? JSON.stringify(Object.entries(settings).sort()) : '');

/** Sorts the rows of a file into tasks and runs. */
export class Tasks {
  /** By chosen id, else by what makes a task. One id may have several, as its rows may be of several arms. */
  private readonly tasks = new Map<string, Task[]>();
  private readonly notes = new Map<string, string[]>();
  /** The tables whose items are known only by their place. */
  private readonly unordered = new Set<string>();
  private readonly dating: Dating;
  private readonly advice: Advice;
  private readonly runs: Run[] = [];
  private waiting: Run[] = [];
  private lastRun?: Run;
  size = 0;
  /** Some rows' repeats follow from the order in which seeds first appear. */
  hasSeeds = false;

  constructor(private readonly options: ImportOptions) {
    this.dating = new Dating(options.tz);
    this.advice = adviceFor(options);
  }

  addSample(entry: Entry, table: string, row: number): void {
    const run = this.runOf(entry, settingsKey(entry), table, row);
    if (entry.seed !== undefined || run.seeds.size > 0) {
      this.hasSeeds = true;
      const repeat = entryOf(run.seeds, entry.seed ?? '', () => run.seeds.size);
      if (repeat > 0) entry.sample.repeat = repeat;
    }
    if (run.samples.push(entry.sample) === 1) this.waiting.push(run);
    run.rows.push(row);
  }

  /** Returns the earlier row if one has already given these values. */
  addSummary(
    entry: Entry,
    values: ReportedValue[],
    table: string,
    row: number,
    isLong: boolean,
  ): SummaryRow | undefined {
    const { subset, repeat, tags = {} } = entry.sample;
    const run = this.runOf(entry, `${settingsKey(entry)}\n${repeat}\n${entry.seed}`, table, row);
    if (run.size === 1) {
      if (!entry.task) run.task.first.repeat = repeat;
      if (entry.seed !== undefined) run.seeds.set(entry.seed, 0);
    }
    const keys = (isLong ? values.map(({ metric }) => metric) : ['']).map((metric) => JSON.stringify([subset, metric]));
    const given = keys.find((key) => run.summaryRows.has(key));
    if (given !== undefined) return run.summaryRows.get(given);
    for (const key of keys) run.summaryRows.set(key, { row, tags });
    for (const value of values) run.reported.push({ ...value, subset });
    if (subset === undefined) run.tags = Object.entries(tags);
  }

  /** For the reports of the tasks that have rows in this table. */
  note(table: string, notes: string[], hasUnstableIds: boolean): void {
    this.notes.set(table, notes);
    if (hasUnstableIds) this.unordered.add(table);
  }

  get counts(): RunCounts {
    const runs = this.runs.map(({ task, dataset, settings, variant, place, size, span }) => ({
      ...{ dataset, settings, variant, place, size, span },
      ...{ handle: task.handle, names: task.first },
    }));
    return { runs, dates: this.dating.evidence };
  }

  /** Goes on as if it had been given the counted rows. Returns the run that each of their runs is a part of. */
  addCounts({ runs, dates }: RunCounts): Run[] {
    for (const [order, date] of dates) this.dating.addEvidence(order, date);
    return runs.map(({ names, dataset, settings, variant, place: { table, row }, size, span }) =>
      this.grow(this.findRun({ ...names, dataset, settings }, variant, table, row), table, size, span),
    );
  }

  /** The samples added since the last call. */
  takeSamples(): SamplesEvent[] {
    const events = this.waiting.map((run): SamplesEvent => {
      const { task, dataset, samples, rows } = run;
      run.samples = [];
      run.rows = [];
      return { type: 'samples', task: task.handle, dataset, samples, rows };
    });
    this.waiting = [];
    return events;
  }

  *records(status: TaskStatus, twiceMend: string): Generator<ImportEvent> {
    const order = this.dating.order();
    const tasks = [...this.tasks.values()].flat();
    const allRuns = tasks.flatMap((task) => [...task.runs.values()]);
    if (status !== 'running') {
      checkSpellings(
        'system',
        allRuns.map(({ task, place, size }) => ({ name: task.first.system, ...place, size })),
      );
      checkSpellings(
        'dataset',
        allRuns.map(({ dataset, place, size }) => ({ name: dataset, ...place, size })),
      );
    }
    let hasToldOfMonths = false;
    for (const task of tasks) {
      const { first, span, tables } = task;
      const months = span && monthsNote(span.earliest[order], span.latest[order], this.options.tz);
      if (months && !hasToldOfMonths) yield { type: 'note', text: `${first.table}: for ${first.system}, ${months}` };
      hasToldOfMonths ||= Boolean(months);
      const notes = [...tables.keys()].flatMap((table) => this.notes.get(table) ?? []);
      if (months) notes.push(`In the table, ${months}`);
      const starts = [span, ...tables.values()].map((dates) => dates?.earliest[order] ?? null);
      const hasUnstableIds = [...tables.keys()].some((table) => this.unordered.has(table));
      yield { ...taskEvent(task, { status, starts, notes, hasUnstableIds }), twiceMend };
    }
  }

  private runOf(entry: Entry, variant: string, table: string, row: number): Run {
    const run = this.findRun(entry, variant, table, row);
    return this.grow(run, table, 1, entry.date ? this.dating.spanOf(entry.date, table, row) : undefined);
  }

  private findRun(entry: Names, variant: string, table: string, row: number): Run {
    const last = this.lastRun;
    if (last?.dataset === entry.dataset && last.variant === variant && sameNames(last.task.first, entry)) return last;
    const task = this.taskOf(entry, variant, table, row);
    const { dataset, settings } = entry;
    this.lastRun = entryOf(task.runs, dataset, () => {
      const run: Run = {
        ...{ task, dataset, settings, variant, seeds: new Map(), place: { table, row }, size: 0, span: undefined },
        ...{ samples: [], rows: [], reported: [], summaryRows: new Map(), tags: [] },
      };
      this.runs.push(run);
      return run;
    });
    return this.lastRun;
  }

  private grow(run: Run, table: string, rows: number, span: Span | undefined): Run {
    const { task } = run;
    run.size += rows;
    if (span) {
      run.span = widened(run.span, span);
      task.span = widened(task.span, span);
      task.tables.set(table, widened(task.tables.get(table), span));
    } else if (!task.tables.has(table)) task.tables.set(table, undefined);
    return run;
  }

  private taskOf(entry: Names, variant: string, table: string, row: number): Task {
    const key = entry.task || `\n${entry.system}\n${entry.dataset}\n${entry.scoring}\n${variant}`;
    const namesakes = entryOf(this.tasks, key, () => []);
    const first = namesakes[0]?.first;
    if (first && !sameNames(first, entry)) {
      const field = first.system === entry.system ? 'scoring' : 'system';
      const { read } = this.advice;
      const cause = `task ${quote(entry.task)} has the ${field} ${quote(entry[field])} here and ${quote(first[field])} in row ${first.row}. A task is one evaluation job of one system. If the column names something else, ${read(['dataset', 'task'])} or ${read(['tags.task', 'task'])}.`;
      throw rowProblem(table, row, cause);
    }
    // One job may run each dataset under settings of its own, but it has one checkpoint.
    let task =
      namesakes.find(({ runs }) => runs.get(entry.dataset)?.variant === variant) ??
      namesakes.find(({ runs, first }) => !runs.has(entry.dataset) && stepOf(first) === stepOf(entry));
    if (!task) {
      const { sample: _, ...names } = entry as Entry;
      const own = { handle: String(this.size++), first: { ...names, table, row }, isVariant: first !== undefined };
      task = { ...own, runs: new Map(), tables: new Map() };
      namesakes.push(task);
    }
    return task;
  }
}

function sameNames(a: Task['first'], b: Names): boolean {
  return a.system === b.system && a.task === b.task && a.scoring === b.scoring;
}
