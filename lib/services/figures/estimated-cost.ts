/** A cost from tokens and a system's price, wherever none was recorded. It is a figure only: no sample or digest has it. */
import type { Price } from '@/lib/domain/definitions';
import { COST, TOKEN_METRICS } from '@/lib/domain/metric-id';
import type { RunRecord } from '@/lib/domain/records';
import type { ChunkScores } from '@/lib/packing/chunk';
import { SortedRun } from '@/lib/packing/sorted-run';
import { missingVector } from '@/lib/packing/vector';
import { type Figures, runFigures } from './run-figures';

const TOKENS_PER_PRICE = 1e6;

/** A run as if it had scored nothing but its cost. */
class CostsOnly extends SortedRun {
  override readonly metrics = [COST];
  costs = this.recorded(COST);

  recorded(metric: string): Float64Array {
    return this.withoutErrors(super.recordedScores(metric)).slice();
  }

  override fewScores(): null {
    return null;
  }

  override recordedScores(): Float64Array {
    return this.costs;
  }
}

const isKnown = (value: number) => !Number.isNaN(value);

/** Each cost, or NaN where a count that has a price is missing. `read` gives NaN for what was not recorded. */
function costsOf(read: (metric: string) => Float64Array, price: Price): Float64Array {
  const counted = (ids: readonly string[]) => read(ids.find((id) => read(id).some(isKnown)) ?? ids[0]!);
  const input = counted(TOKEN_METRICS.input);
  const output = counted(TOKEN_METRICS.output);
  const reasoning = counted(TOKEN_METRICS.reasoning);
  // Reasoning is part of the output, unless some answer shows that this source counts it beside.
  const isBeside = reasoning.some((count, at) => count > output[at]!);
  const paid = (count: number, rate: number) => (rate === 0 ? 0 : count * rate);
  return input.map((sent, at) => {
    const generated = output[at]! + ((isBeside && reasoning[at]) || 0);
    if (!isKnown(sent) && !isKnown(generated)) return Number.NaN;
    return (paid(sent, price.input) + paid(generated, price.output)) / TOKENS_PER_PRICE;
  });
}

function figuresOfCost(run: RunRecord, sorted: CostsOnly, reported = run.reported): Figures {
  const [figures] = runFigures({ ...run, reported: reported?.filter(({ metric }) => metric === COST) }, sorted);
  return figures!;
}

function noted(figures: Figures, note: string): Figures {
  return { ...figures, detail: JSON.stringify({ ...JSON.parse(figures.detail), reported: undefined, note }) };
}

/** The figures of the cost as it was recorded; null where the run has none. */
export function recordedCost(run: RunRecord, chunks: readonly ChunkScores[]): Figures | null {
  const isRecorded =
    run.reported?.some(({ metric }) => metric === COST) || new SortedRun(chunks).metrics.includes(COST);
  return isRecorded ? figuresOfCost(run, new CostsOnly(chunks)) : null;
}

/** Null where the price adds nothing to what was recorded. */
export function estimatedCost(run: RunRecord, chunks: readonly ChunkScores[], price: Price): Figures | null {
  const stated = (run.reported ?? []).filter(({ value }) => value !== null);
  if (stated.some(({ metric }) => metric === COST)) return null;
  const basis = `Estimated from tokens, at $${price.input} a million in and $${price.output} a million out`;
  const sorted = new CostsOnly(chunks);
  const recorded = sorted.costs;
  const estimates = costsOf((metric) => sorted.recorded(metric), price);
  sorted.costs = missingVector(sorted.size);
  let filled = 0;
  for (let at = 0; at < sorted.size; at++) {
    if (isKnown(recorded[at]!)) sorted.costs[at] = recorded[at]!;
    else if (isKnown(estimates[at]!)) {
      sorted.costs[at] = estimates[at]!;
      filled++;
    }
  }
  const isPartly = recorded.some(isKnown);
  if (filled > 0) {
    const where = isPartly ? `, for the ${filled} of ${sorted.size} samples that recorded no cost` : '';
    return noted(figuresOfCost(run, sorted, []), `${basis}${where}.`);
  }
  if (isPartly) return null;

  const meanOf = (id: string) => stated.find(({ metric, subset }) => metric === id && !subset);
  const value = costsOf((id) => Float64Array.of(meanOf(id)?.value ?? Number.NaN), price)[0]!;
  if (!isKnown(value)) return null;
  const { n } = [...TOKEN_METRICS.output, ...TOKEN_METRICS.input].map(meanOf).find(Boolean)!;
  return noted(figuresOfCost(run, sorted, [{ metric: COST, value, n }]), `${basis}.`);
}
