import type { JsonObject, Sample } from '@/lib/domain/records';
import { asArray, asCount, asObject, asText, isObject } from '../parsing/json';
import { stopReasonTag, turnCounts } from '../recording/turns';
import { type Call, callOf } from './calls';
import type { SubsetFiles } from './plan';
import { type RowContext, readLatestRows, readRows } from './row-file';
import { type Attempt, chatAttempts, isChatRow, predictedAttempt, reviewedAttempt } from './rows';
import type { Scorer } from './scorer';

const UNREVIEWED = 'EvalScope could not score this sample, and left it out of the result.';

/** What a subset's rows came to. */
export interface Tally {
  /** The repeats that each item has a sample for. */
  items: Map<string, Set<number>>;
  /** The most rows that any item has. */
  repeats: number;
  /** The generations that have a score, and their items. */
  reviews: number;
  reviewedItems: Set<string>;
  /** Failed calls that EvalScope scored all the same. */
  scoredErrors: number;
  /** The items up to the highest index seen: gaps are samples that were dropped. */
  span: number;
}

export interface SubsetContext extends RowContext {
  /** What its samples call the subset. */
  subset: string | undefined;
  /** Null where no configuration says. */
  repeats: number | null;
  /** The generations that the report counts in this subset, if it says. */
  scored: number | null;
  /** The model may take several turns or call tools, so each sample counts them. */
  isAgent: boolean;
  scorer: Scorer;
}

/** Reads one subset's predictions and reviews, which are in any order, and joins them by index. */
export class SubsetReader {
  readonly tally: Tally = {
    items: new Map(),
    repeats: 1,
    reviews: 0,
    reviewedItems: new Set(),
    scoredErrors: 0,
    span: 0,
  };
  private readonly seen = new Set<string>();
  private readonly unindexed = new Map<string, number>();

  constructor(
    private readonly files: SubsetFiles,
    private readonly context: SubsetContext,
  ) {}

  async *samples(): AsyncGenerator<Sample[]> {
    const { finished, scored } = this.context;
    let calls: Map<string, Call> | undefined;
    let isChat = false;
    for await (const rows of readLatestRows(this.files.reviews, this.context)) {
      isChat ||= rows.some(isChatRow);
      // A 0.x review holds its whole prediction.
      if (!isChat) calls ??= await this.readCalls();
      yield rows.flatMap((row) => this.fromReview(row, calls));
    }
    if (calls ? [...calls.keys()].every((index) => this.seen.has(index)) : isChat && finished) return;

    const error =
      finished && this.files.reviews && scored !== null && scored <= this.tally.reviews ? UNREVIEWED : undefined;
    this.unindexed.clear();
    for await (const rows of readLatestRows(this.files.predictions, this.context)) {
      yield rows.flatMap((row) =>
        this.claim(row, isChatRow(row) ? chatAttempts(row) : [predictedAttempt(row, this.context.subset)]).map(
          (attempt) => this.sampleOf(row, attempt, attempt.call?.error ?? error),
        ),
      );
    }
  }

  private async readCalls(): Promise<Map<string, Call>> {
    const calls = new Map<string, Call>();
    for await (const rows of readRows(this.files.predictions, this.context)) {
      for (const row of rows) calls.set(asText(row.index) ?? '', callOf(row));
    }
    return calls;
  }

  private fromReview(row: JsonObject, calls: Map<string, Call> | undefined): Sample[] {
    const isChat = isChatRow(row);
    const attempts = this.claim(row, isChat ? chatAttempts(row) : [reviewedAttempt(row, this.context.subset)]);
    if (attempts.length === 0)
      this.context.notes.add('Some samples were reviewed twice. The first review of each is shown.');
    const bareName = isChat ? (asText(asArray(asObject(row.reviewer_spec).metric)[0]) ?? 'AverageAccuracy') : null;
    return attempts.map((attempt) => {
      attempt.call ??= calls?.get(asText(row.index) ?? '');
      this.context.scorer.addJudging(attempt);
      const sample = this.sampleOf(row, attempt, attempt.call?.error);
      this.context.scorer.addScores(sample.scores, attempt.result, bareName);
      const { metrics } = this.context.scorer;
      const explained = metrics.find(({ id }) => id in sample.scores) ?? metrics[0];
      if (attempt.explanation) sample.explanations = { [explained?.id ?? 'score']: attempt.explanation };
      if (attempt.result === undefined) return sample;
      this.tally.reviews += 1;
      this.tally.reviewedItems.add(sample.item);
      if (sample.error) this.tally.scoredErrors += 1;
      return sample;
    });
  }

  /** The row's attempts, or none if it was read before. */
  private claim(row: JsonObject, attempts: Attempt[]): Attempt[] {
    let key = asText(row.index);
    if (key === null) {
      // A dataset may ask one question twice.
      const question = attempts[0]!.item ?? 'row';
      const earlier = this.unindexed.get(question) ?? 0;
      this.unindexed.set(question, earlier + 1);
      key = earlier === 0 ? question : `${question} (${earlier + 1})`;
      for (const attempt of attempts) attempt.item = key;
    }
    if (this.seen.has(key)) return [];
    this.seen.add(key);
    return attempts;
  }

  private sampleOf(row: JsonObject, attempt: Attempt, error: string | undefined): Sample {
    const { question, input, expected, output, turns, tags, call } = attempt;
    const index = asCount(row.index);
    const repeats = isChatRow(row) ? 1 : (this.context.repeats ?? this.tally.repeats);
    const item = attempt.item ?? (index === null ? String(row.index) : String(Math.floor(index / repeats)));
    const taken = this.tally.items.get(item) ?? new Set();
    let repeat = attempt.repeat ?? (index ?? 0) % (this.context.repeats ?? 1);
    while (taken.has(repeat)) repeat = Math.max(repeat + 1, taken.size);
    this.tally.items.set(item, taken.add(repeat));
    if (!isChatRow(row)) this.tally.repeats = Math.max(this.tally.repeats, taken.size);
    if (index !== null) this.tally.span = Math.max(this.tally.span, (asCount(item) ?? -1) + 1);
    const isAgent = this.context.isAgent || isObject(row.agent_trace);
    const counts = isAgent && output !== undefined && turnCounts(turns ?? [{ role: 'assistant', content: '' }]);
    return {
      item,
      subset: this.context.subset,
      repeat,
      question,
      input,
      expected,
      output,
      turns,
      error,
      scores: { ...call?.usage, ...counts },
      tags: { ...tags, ...stopReasonTag(call?.stop) },
    };
  }
}
