import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { isProblem } from '@/lib/domain/errors';
import { isAmount } from '@/lib/domain/metric-id';
import { sameOutputs } from '@/lib/services/reading/judges/same-outputs';
import { judgeAgreement } from '../agreement/agreement';
import type { Meeting } from './sides';

export const sidesAgreementSchema = z
  .object({
    report: z.string(),
    dataset: z.string(),
    judge: z.string(),
    against: z.string(),
    against_report: z.string(),
  })
  .describe(
    'Where two scorings of the same outputs share no score: the query of `agreement` that measures one against the other.',
  );

/** Two scorings of the same outputs can agree or not, though they share no metric. A judge's side is the one measured. */
export async function agreementOfSides(db: Reader, { arms, runs, readings, metrics, dataset, located }: Meeting) {
  const isScore = (id: string) => !isAmount(id) && readings.read(id, runs).better !== 'neutral';
  if (located || metrics.some(isScore)) return null;
  const [a, b] = arms.map(({ runs: [run] }) => {
    const scores = readings.recordedBy([run]).filter(isScore);
    const judged = scores.filter((id) => readings.read(id, [run]).kind === 'llm_judge');
    return { run, isJudge: judged.length > 0, metric: readings.primary([run], judged.length > 0 ? judged : scores) };
  });
  const [judge, other] = b!.isJudge && !a!.isJudge ? [b!, a!] : [a!, b!];
  if (judge.metric === null || other.metric === null) return null;
  const mayBeSame =
    (judge.isJudge && judge.run.system === other.run.system) ||
    (await sameOutputs(db)(judge.run)).some(({ key }) => key === other.run.key);
  if (!mayBeSame) return null;
  const query = {
    report: judge.run.task_id,
    dataset,
    judge: judge.metric,
    against: other.metric,
    against_report: other.run.task_id,
  };
  const found = await judgeAgreement(db, query).catch((error) => {
    // One of them has no per-sample scores.
    if (isProblem(error) && error.code === 'invalid') return null;
    throw error;
  });
  if (!found?.n) return null;
  return {
    query,
    reasons: [found.reasons[0]!, `That is ${query.judge}, measured against ${query.against}.`, ...found.notes],
  };
}
