import type { Json } from '@/lib/domain/records';
import { addTo } from '../recording/tally';
import { type Column, type Columns, cellOf, isScore } from './columns';
import { type DecimalMark, isMissingScore, readBoolean, readNumber, readVerdict, type WrittenNumber } from './numbers';
import { quote, type Row, rowProblem, type Table } from './table';

/** Thrown at the first number such as 1,234: only the rest of the table can tell what it means. */
export class MarksNeeded extends Error {}

interface Sighting {
  row: number;
  value: Json;
}

type Named = Pick<Column, 'label' | 'name' | 'stated'>;

/** What a column has shown so far. Each of these is learnt once. */
interface History {
  column: Named;
  marks: DecimalMark[];
  /** The first number such as 1.234 whose point was taken for a decimal one. */
  assumedPoint?: Sighting;
  percent?: Sighting;
  aboveOne?: Sighting;
  firstText?: Sighting;
}

export interface LearntScores {
  histories: History[];
  surveyed: boolean;
}

const PLAIN_NUMBER = /^-?(?:0(?:\.\d+)?|[1-9]\d*(?:\.(?!\d{3}$)\d+)?)$/;

/** Turns cells into scores, and refuses those that could be read in two ways. */
export class ScoreReader {
  /** By the label of a column of tags: how many more of its cells are numbers than are text. */
  readonly leads = new Map<string, number>();
  private readonly histories: Map<string, History>;
  private readonly tableMarks: Set<DecimalMark>;
  private surveyed: boolean;

  constructor(
    private readonly table: Table,
    private readonly columns: Columns,
    { histories, surveyed }: LearntScores = { histories: [], surveyed: false },
  ) {
    this.histories = new Map(histories.map((history) => [history.column.label, history]));
    this.tableMarks = new Set(histories.flatMap(({ marks }) => marks));
    this.surveyed = surveyed;
  }

  get learnt(): LearntScores {
    return { histories: [...this.histories.values()], surveyed: this.surveyed };
  }

  /** Null for a missing score. */
  read(column: Column, value: Json | undefined, row: number): number | null {
    if (this.columns.markers.drops(column.label, value)) return null;
    if (typeof value === 'number') return Number.isFinite(value) ? value : null;
    if (typeof value === 'boolean') return Number(value);
    if (value === '0' || value === '1') return Number(value);
    if (typeof value === 'string' && PLAIN_NUMBER.test(value))
      return this.checkScale(column, Number(value), value, row);
    if (isMissingScore(value)) return null;
    if (typeof value !== 'string') throw this.notANumber(column, { row, value: value! });
    const written = readNumber(value, column.name);
    if (written)
      return this.checkScale(column, this.settle(column, written, { row, value }), value, row, written.percent);
    const verdict = readBoolean(value) ?? readVerdict(value);
    if (verdict === undefined) throw this.notANumber(column, { row, value });
    return verdict;
  }

  /** Looks through these rows for numbers that show which decimal mark the table uses. */
  noteMarks(rows: Row[]): void {
    for (const column of this.columns.all.filter(({ use }) => use === 'metric' || use === 'empty' || use === 'n')) {
      for (const row of rows) {
        const cell = cellOf(row, column);
        if (typeof cell === 'string' && /[.,]/.test(cell)) this.noteMark(column, readNumber(cell, column.name));
      }
    }
  }

  async surveyMarks(): Promise<void> {
    for await (const { rows } of this.table.batches()) this.noteMarks(rows);
    this.surveyed = true;
  }

  /** A column that opened with text may yet turn out to be one of numbers. */
  noteTag(column: Column, value: Json, row: number): void {
    if (this.columns.markers.has(value)) return;
    const history = this.historyOf(column);
    const isNumber = isScore(value, column.name);
    if (!isNumber) history.firstText ??= { row, value };
    addTo(this.leads, column.label, isNumber ? 1 : -1);
  }

  /** The checks that need the whole table. */
  finish(): void {
    for (const { column, firstText, assumedPoint, marks } of this.histories.values()) {
      if (firstText && this.leads.get(column.label)! >= 0) throw this.notANumber(column, firstText);
      if (assumedPoint && marks.includes(',')) throw this.twoWays(column, assumedPoint);
    }
  }

  private settle(column: Column, written: WrittenNumber, sighting: Sighting): number {
    this.noteMark(column, written);
    if (written.grouped === undefined) return written.value;
    const history = this.historyOf(column);
    if (written.mark === '.' && !this.table.semicolons && !this.tableMarks.has(',')) {
      history.assumedPoint ??= sighting;
      return written.value;
    }
    if (!this.surveyed) throw new MarksNeeded();
    const marks = history.marks.length > 0 ? history.marks : [...this.tableMarks];
    if (marks.length !== 1) throw this.twoWays(column, sighting);
    return marks[0] === written.mark ? written.value : written.grouped;
  }

  private noteMark(column: Column, written: WrittenNumber | null): void {
    if (!written?.mark || written.grouped !== undefined) return;
    const { marks } = this.historyOf(column);
    if (!marks.includes(written.mark)) marks.push(written.mark);
    this.tableMarks.add(written.mark);
  }

  /** Beside 85%, a bare 90 was probably not meant as 9000%. */
  private checkScale(column: Column, score: number, value: string, row: number, percent = false): number | null {
    if (!percent && score <= 1) return score;
    const history = this.historyOf(column);
    if (percent) history.percent ??= { row, value };
    else history.aboveOne ??= { row, value };
    if (history.percent && history.aboveOne) {
      const cause = `${quote(history.aboveOne.value)} has no percent sign, but ${quote(history.percent.value)} in row ${history.percent.row} has. Write the whole column on one scale.`;
      throw rowProblem(this.table.name, history.aboveOne.row, cause, column.label);
    }
    return Number.isFinite(score) ? score : null;
  }

  private historyOf({ label, name, stated }: Named): History {
    let history = this.histories.get(label);
    if (!history) {
      history = { column: { label, name, stated }, marks: [] };
      this.histories.set(label, history);
    }
    return history;
  }

  private notANumber(column: Named, { row, value }: Sighting) {
    const { advice } = this.columns;
    const asMarker =
      typeof value === 'string' && /^[\w-]{1,20}$/.test(value)
        ? ` If it marks a missing score, ${advice.missing(value)}.`
        : '';
    const asTag = column.stated
      ? ''
      : ` To keep the column as text, ${advice.read([`tags.${column.name}`, column.label])}.`;
    const cause = `${quote(value)} is not a number. Correct it or leave it blank.${asMarker}${asTag}`;
    return rowProblem(this.table.name, row, cause, column.label);
  }

  private twoWays(column: Named, { row, value }: Sighting) {
    const { value: decimal, grouped } = readNumber(String(value), column.name)!;
    const cause = `${quote(value)} could be ${decimal} or ${grouped}, and the other numbers do not settle which. Save the file with commas between fields, decimal points and no thousands separators.`;
    return rowProblem(this.table.name, row, cause, column.label);
  }
}
