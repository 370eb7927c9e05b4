import type { Reader } from '@/db/executor';
import { readRunsWithReviews } from '@/db/queries/reviews';
import { formatCount, plural } from '@/lib/view/format';
import type { Arm } from '../arms/arms';
import type { PeriodArms } from '../arms/period-arms';
import { readItemOfSamples } from '../arms/verdicts';
import type { NarrowedRun } from '../arms/within';
import { extentOfReview, ONLY_FAILURES, recordedScores } from './corrected';
import { badItemsOf, correctionOf, type ReviewedRun, readReviewedRuns } from './corrections';

async function isOfFailuresOnly(reviewed: ReviewedRun): Promise<boolean> {
  const marked = new Set([...reviewed.samples.values()].flatMap(({ agreed }) => [...agreed.keys()]));
  for (const [id, metric] of reviewed.open.metrics) {
    if (marked.has(id) && extentOfReview(reviewed, metric, await recordedScores(reviewed, id)).only_failures)
      return true;
  }
  return false;
}

/** The same arms, which whatever measures them now sees as reviewers corrected them, and what a reader must know of that. */
export async function correctArms<Arms extends PeriodArms>(db: Reader, recorded: Arms) {
  const every = await readReviewedRuns(db, await readRunsWithReviews(db, [...recorded.arms.keys()]));
  const arms = new Map<string, Arm[]>();
  const counts = { arms: 0, reviewedArms: 0, samples: 0, badItems: 0, onlyFailures: false };
  for (const [dataset, own] of recorded.arms) {
    const sources = every.filter(({ open }) => open.run.dataset === dataset);
    const bad = await badItemsOf(
      db,
      sources,
      own.flatMap(({ runs }) => runs),
    );
    counts.badItems += bad.count;
    const corrected: Arm[] = [];
    for (const arm of own) {
      const before = counts.samples;
      const runs: NarrowedRun[] = [];
      for (const run of arm.runs) {
        const reviewed = sources.find(({ open }) => open.run.key === run.key);
        const itemOf = reviewed?.itemOf ?? (bad.count > 0 ? await readItemOfSamples(db, run) : null);
        runs.push({ ...run, correction: correctionOf(reviewed, bad.ofRun(run), itemOf) ?? undefined });
        if (!reviewed) continue;
        counts.samples += [...reviewed.samples.values()].filter(({ marks }) => marks.length > 0).length;
        counts.onlyFailures ||= await isOfFailuresOnly(reviewed);
      }
      counts.arms++;
      if (counts.samples > before) counts.reviewedArms++;
      corrected.push({ ...arm, runs: runs as Arm['runs'] });
    }
    arms.set(dataset, corrected);
  }
  const notes = [
    `Reviews are applied: ${plural(counts.samples, 'sample was', 'samples were')} reviewed, in ${formatCount(counts.reviewedArms)} of ${plural(counts.arms, 'arm')}.`,
    counts.badItems > 0 && `${plural(counts.badItems, 'bad item is', 'bad items are')} left out.`,
    counts.onlyFailures && ONLY_FAILURES,
    counts.reviewedArms > 0 &&
      counts.reviewedArms < counts.arms &&
      'Arms that nobody reviewed had no chance to gain or lose.',
  ];
  return { ...recorded, arms, correctionNotes: notes.filter((note) => note !== false) };
}
