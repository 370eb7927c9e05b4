import type { Reader } from '@/db/executor';
import { OUTCOMES } from '@/lib/domain/outcome';
import type { PlacedSample } from '../texts/read';
import { eachMatches } from './matching';
import type { SamplePageQuery } from './query';
import { isShown, type JudgedRun, outcomesByPosition } from './selection';

/** These take a moment to read, so a small task is counted whole in any case. */
const CHUNKS_ALWAYS_READ = 24;

/** Reads the text of a task's runs, one after the other, for one page of its samples. */
export class PageSearch {
  /** False once it has stopped, with the page full and chunks left unread. */
  counted = true;
  private listed = 0;
  private chunks = 0;

  constructor(
    private readonly db: Reader,
    private readonly query: SamplePageQuery,
  ) {}

  /**
   * By position, 1 for each sample that every filter but `show` and `review` leaves. `byReview` is what the second leaves.
   * Where samples are listed as they arrived, `onPage` is given those of the page, which spares reading them again.
   */
  async read(
    judged: JudgedRun,
    byReview: Uint8Array | null,
    onPage: (placed: PlacedSample) => void,
  ): Promise<Uint8Array> {
    const { page, per_page, sort, fold, count, show = 'all' } = this.query;
    const [first, end] = [(page - 1) * per_page, page * per_page];
    const isInOrder = !sort && !fold;
    const outcomes = show === 'all' ? null : await outcomesByPosition(judged);
    const found = new Uint8Array(judged.open.run.samples);
    const filter = { ...this.query, review: undefined };
    for await (const { chunk, start, offsets } of eachMatches(this.db, judged, filter, 'all')) {
      // One row past the page shows that there is a next one.
      if (this.chunks++ >= CHUNKS_ALWAYS_READ && count === false && isInOrder && this.listed > end) {
        this.counted = false;
        break;
      }
      for (const offset of offsets) {
        const position = start + offset;
        found[position] = 1;
        if (byReview?.[position] === 0 || (outcomes && !isShown(OUTCOMES[outcomes[position]!]!, show))) continue;
        if (isInOrder && this.listed >= first && this.listed < end) onPage({ position, sample: chunk.sample(offset) });
        this.listed++;
      }
    }
    return found;
  }
}
