/** The rule that says which items of different runs are the same question. */
import type { Reader } from '@/db/executor';
import type { RunRow } from '@/db/rows';
import { groupBy } from '@/lib/domain/group-by';
import { type Content, hasQuestions, tellsItemsApart } from '@/lib/packing/item-content';
import { compareIds, type ItemSet } from '@/lib/packing/sorted-run';
import { whyNotComparable } from './comparability';
import { askTheSame, probed, readWordings } from './same-wording';

/** An item set, and a run that has it. */
export interface RunItems {
  run: RunRow;
  set: ItemSet;
}

/** How one set's items came to be placed. */
export interface Placement {
  /** For each of its items, the index among all items. */
  places: Int32Array;
  /** Some were found under other ids. */
  moved: boolean;
  /** Some were paired by id although their text differs. */
  reworded: boolean;
  /** Some were not paired with items of the same id. */
  parted: boolean;
  /** Some stand alone for want of evidence, so they may be the same questions as other items. */
  unsure: boolean;
}

/** An item as something other than a run remembers it. */
export interface Remembered {
  subset: string | null;
  item: string;
  content: Content;
}

/** What is known of the runs that remembered items came from. */
export interface Provenance {
  unstable: boolean;
  isSource(run: RunRow): boolean;
  isSameTest(run: RunRow): boolean;
}

/** How many different questions under one id a reworded item is held against. It bounds the text that is read. */
const MAX_NAMESAKES = 3;
const UNPLACED = -1;

/** Spreadsheets and data frames write 12 as `12.0`. */
const plainId = (id: string) => (id.endsWith('0') ? id.replace(/^(-?\d+)\.0+$/, '$1') : id);

function subsetOfEach({ subsets, items }: ItemSet): string[] {
  const each = new Array<string>(items.length);
  let start = 0;
  for (const [subset, count] of subsets) {
    each.fill(subset ?? '', start, start + count);
    start += count;
  }
  return each;
}

function unplacedIn(places: Int32Array): number[] {
  const items: number[] = [];
  for (let item = 0; item < places.length; item++) if (places[item] === UNPLACED) items.push(item);
  return items;
}

/** Leads from a subset and a key to the places that have it. */
class Index<Key> {
  private readonly subsets = new Map<string, Map<Key, number[]>>();

  get(subset: string, key: Key): readonly number[] {
    return this.subsets.get(subset)?.get(key) ?? [];
  }

  add(subset: string, key: Key, place: number): void {
    const keys = this.subsets.get(subset) ?? this.subsets.set(subset, new Map()).get(subset)!;
    const places = keys.get(key);
    if (places) places.push(place);
    else keys.set(key, [place]);
  }
}

/** Gathers the items of several sets, each question once. Only items of one subset can be the same. */
export class ItemMatcher {
  /** Each item's subset, which is empty where it has none, and its id in the first set that has it. */
  subsets: string[] = [];
  ids: string[] = [];
  /** The first set's items keep their order. For each later item: its set, and its index in that. */
  private first: RunItems | undefined;
  private readonly later: [origin: RunItems, index: number][] = [];
  private readonly byId = new Index<string>();
  private readonly byContent = new Index<Content>();
  /** Each adds a set's entries to both. That waits until an item is looked for, which mostly none is. */
  private readonly unindexed: (() => void)[] = [];

  constructor(private readonly db: Reader) {}

  async add(own: RunItems): Promise<Placement> {
    const { items, contents, unstable } = own.set;
    const subsets = subsetOfEach(own.set);
    const places = new Int32Array(items.length).fill(UNPLACED);
    const isUnsure = Boolean(unstable) && !hasQuestions(contents);
    const placement = { places, moved: false, reworded: false, parted: false, unsure: isUnsure };
    const taken = new Uint8Array(this.ids.length);
    const take = (item: number, place: number | undefined) => {
      if (place === undefined) return false;
      places[item] = place;
      taken[place] = 1;
      return true;
    };
    const unplaced = () => unplacedIn(places);
    const namesakesOf = (item: number) => this.byId.get(subsets[item]!, plainId(items[item]!));
    const alikeOf = (item: number) => this.byContent.get(subsets[item]!, contents?.[item] ?? null);

    const left = taken.length > 0 ? this.takeFromFirst(own.set, subsets, take) : 0;
    if (left > 0) this.index();
    if (contents && left > 0) {
      const tellsApart = tellsItemsApart(contents);
      // Equal ids go first, which settles a question that is asked twice.
      for (const item of unstable && !tellsApart ? [] : unplaced()) {
        const agrees = (place: number) =>
          !taken[place] && (tellsApart ? alikeOf(item).includes(place) : this.contentAt(place) === contents[item]);
        take(item, namesakesOf(item).find(agrees));
      }
      for (const item of tellsApart ? unplaced() : []) {
        const free = alikeOf(item).find((place) => !taken[place]);
        if (take(item, free)) placement.moved = true;
      }
    }
    for (let turn = 0; turn < MAX_NAMESAKES && left > 0; turn++) {
      const namesakeOf = (item: number) => namesakesOf(item)[turn]!;
      const open = unplaced().filter((item) => taken[namesakeOf(item)] === 0);
      for (const [origin, same] of groupBy(open, (item) => this.originAt(namesakeOf(item)))) {
        const theirs = (item: number) => this.indexAt(namesakeOf(item));
        if (await this.idsHold(origin, own, same, theirs, placement)) {
          for (const item of same) if (!taken[namesakeOf(item)]) take(item, namesakeOf(item));
        }
      }
    }

    const known = this.ids.length;
    if (!this.first) {
      [this.first, this.ids, this.subsets] = [own, items.slice(), subsets];
      for (let item = 0; item < places.length; item++) places[item] = item;
    }
    for (const item of unplaced()) {
      if (namesakesOf(item).length > 0) placement.parted = true;
      places[item] = this.ids.push(items[item]!) - 1;
      this.subsets.push(subsets[item]!);
      this.later.push([own, item]);
    }
    placement.unsure ||= placement.parted && !placement.moved && !hasQuestions(contents);
    this.unindexed.push(() => {
      places.forEach((place, item) => {
        if (place >= known) this.byId.add(subsets[item]!, plainId(items[item]!), place);
        const content = contents?.[item] ?? null;
        if (
          content !== null &&
          (place >= known || (content !== this.contentAt(place) && !alikeOf(item).includes(place)))
        )
          this.byContent.add(subsets[item]!, content, place);
      });
    });
    return placement;
  }

  private index(): void {
    for (const addEntries of this.unindexed.splice(0)) addEntries();
  }

  /**
   * The usual case: the first set has the item, with the same id and content. Both lists are sorted, so they are walked
   * side by side. Returns how many items are left for the rest of the rule.
   */
  private takeFromFirst(set: ItemSet, subsets: string[], take: (item: number, place: number) => void): number {
    const { items, contents } = set;
    const first = this.first!.set;
    let left = items.length;
    if (set.unstable || first.unstable || !contents !== !first.contents) return left;
    for (let item = 0, place = 0; item < items.length && place < first.items.length; ) {
      const order = compareIds(subsets[item]!, this.subsets[place]!) || compareIds(items[item]!, first.items[place]!);
      if (order === 0 && (!contents || (contents[item] !== null && contents[item] === first.contents![place]))) {
        take(item, place);
        left--;
      }
      if (order <= 0) item++;
      if (order >= 0) place++;
    }
    return left;
  }

  /** The place of the first set's item of just this name, or -1. */
  private placeInFirst(subset: string, item: string): number {
    for (let low = 0, high = this.first?.set.items.length ?? 0; low < high; ) {
      const middle = (low + high) >>> 1;
      const order = compareIds(this.subsets[middle]!, subset) || compareIds(this.ids[middle]!, item);
      if (order === 0) return middle;
      if (order < 0) low = middle + 1;
      else high = middle;
    }
    return UNPLACED;
  }

  /** Each item's place, or -1. There is no text to read, so an id is trusted unless something speaks against it. */
  find(items: readonly Remembered[], { unstable, isSource, isSameTest }: Provenance): Int32Array {
    let tellsApart: boolean | undefined;
    return Int32Array.from(items, ({ subset, item, content }) => {
      const idHolds = (place: number) => {
        const { run, set } = this.originAt(place);
        const theirs = this.contentAt(place);
        const differs = content !== null && typeof theirs === typeof content;
        if (isSource(run) && !differs) return true;
        return !unstable && !set.unstable && !(differs && (typeof content === 'string' || !isSameTest(run)));
      };
      // The usual case needs no index.
      const usual = this.placeInFirst(subset ?? '', item);
      if (usual !== UNPLACED && (content === null ? idHolds(usual) : content === this.contentAt(usual))) return usual;
      this.index();
      tellsApart ??= tellsItemsApart(items.map((other) => other.content));
      const namesakes = this.byId.get(subset ?? '', plainId(item));
      const alike = this.byContent.get(subset ?? '', content);
      const agreeing = namesakes.find((place) => alike.includes(place));
      return agreeing ?? (tellsApart ? alike[0] : undefined) ?? namesakes.find(idHolds) ?? UNPLACED;
    });
  }

  /** The run whose id an item goes by, and what it asks there. */
  originOf(place: number): { run: RunRow; content: Content; unstable: boolean } {
    const { run, set } = this.originAt(place);
    return { run, content: this.contentAt(place), unstable: Boolean(set.unstable) };
  }

  private contentAt(place: number): Content {
    return this.originAt(place).set.contents?.[this.indexAt(place)] ?? null;
  }

  private originAt(place: number): RunItems {
    const { length } = this.first!.set.items;
    return place < length ? this.first! : this.later[place - length]![0];
  }

  private indexAt(place: number): number {
    const { length } = this.first!.set.items;
    return place < length ? place : this.later[place - length]![1];
  }

  /** Whether these items of `own`, which content did not place, are the items of `origin` that have their ids. */
  private async idsHold(
    origin: RunItems,
    own: RunItems,
    items: readonly number[],
    theirs: (item: number) => number,
    placement: Placement,
  ): Promise<boolean> {
    const [a, b] = [origin.set, own.set];
    const trusted = !a.unstable && !b.unstable && !placement.moved;
    if (!a.contents && !b.contents) return trusted;
    const contentsOf = (item: number) => [a.contents?.[theirs(item)] ?? null, b.contents?.[item] ?? null];
    // A question and an input, or an unknown content, neither agree nor differ.
    const differing = items.filter((item) => {
      const [ofA, ofB] = contentsOf(item);
      return ofA !== null && typeof ofA === typeof ofB;
    });
    const areOtherQuestions = differing.length > 0 && hasQuestions(b.contents);
    // Another split or revision explains other questions better than another wording does.
    if (differing.length > 0 && whyNotComparable(origin.run, own.run, null).length > 0) return false;
    const few = probed(differing.length > 0 ? differing : items);
    const shown = askTheSame(
      await readWordings(this.db, origin.run, few.map(theirs)),
      await readWordings(this.db, own.run, few),
    );
    const holds = shown ?? (trusted && !areOtherQuestions);
    placement.reworded ||= holds && differing.length > 0;
    return holds;
  }
}
