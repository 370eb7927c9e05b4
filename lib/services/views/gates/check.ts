import type { Db, Reader } from '@/db/executor';
import { recordDeeds } from '@/db/queries/audit';
import { readDefinitions } from '@/db/queries/definitions';
import { writeGateCheck } from '@/db/queries/gate-checks';
import { mayStillGrow } from '@/db/queries/growing';
import { takeKeys } from '@/db/queries/state';
import { readTasks } from '@/db/queries/tasks';
import type { TaskRow } from '@/db/rows';
import { taskState } from '@/lib/services/reading/task/find';
import { openTask } from '@/lib/services/reading/task/open-task';
import { commandUser } from '@/lib/services/upkeep/access/command-user';
import { checkCondition } from './condition';
import { noSuchGate } from './history';
import { checkSuiteCondition } from './suite-condition';
import type { Check, GateCheck } from './types';
import { minCoverageOf, verdictWord } from './words';

const broken = (requirement: string, reason: string): Check => ({ passed: false, reason, requirement });

const MAY_GROW =
  'Its table is watched and was written in the last 30 minutes, so it may still be growing. If it is finished, say so with "steelyard import FILE".';

function standingFaults({ status, superseded_by, archived }: TaskRow, mayGrow: boolean): Check[] {
  const unfinished =
    status === 'running' ? 'The task is still running, so it is unfinished.' : `The task ended as ${status}.`;
  return [
    status !== 'completed' && broken('The task is completed', unfinished),
    mayGrow && broken('Its table is finished', MAY_GROW),
    superseded_by !== null && broken('The report is not superseded', `It is superseded by ${superseded_by}.`),
    archived === 1 && broken('The task is not archived', 'It is archived. Restore it to check it.'),
  ].filter((fault) => fault !== false);
}

/** By its name, a cost, a time or a size. */
const SPENDING =
  /(^|[._])(cost|price|latency|duration|elapsed|runtime|ttft|throughput|tokens)([._:]|$)|[._](ms|s|secs?|seconds|usd|words|chars)$/i;

/** Cost, speed and neutral metrics say nothing of quality, so they do not back a judge up. */
function judgeFaults(conditions: Check[]): Check[] {
  const isJudged = ({ reading }: Check) => reading?.kind === 'llm_judge';
  const backsUp = (check: Check) =>
    !isJudged(check) && !SPENDING.test(check.metric!) && check.reading?.better !== 'neutral';
  if (!conditions.some(isJudged) || conditions.some(backsUp)) return [];
  const reason =
    "The gate rests on a judge's opinion alone. Add a condition on a quality that no judge scores; costs, times, sizes and neutral metrics do not count.";
  return [broken('The gate rests on more than a judge', reason)];
}

const readGates = async (db: Reader) => (await readDefinitions(db, ['gates'])).gates;

/** What must still be so when a check is recorded: the gate's text, and the standing of the reports that it rests on. */
async function groundsOf(db: Reader, gateId: string, reportIds: string[]): Promise<string> {
  const reports = (await readTasks(db, reportIds)).sort((a, b) => a.key - b.key);
  const standings = reports.map(({ key, status, archived, superseded_by }) => [key, status, archived, superseded_by]);
  return JSON.stringify([(await readGates(db)).get(gateId), standings]);
}

async function decide(db: Reader, gateId: string, reportId: string) {
  const gates = await readGates(db);
  const gate = gates.get(gateId);
  if (!gate) throw noSuchGate(gateId, [...gates.keys()]);
  const opened = await openTask(db, reportId);
  const { task } = opened;

  const conditions: Check[] = [];
  for (const condition of gate.require)
    conditions.push(
      await (condition.datasets ? checkSuiteCondition : checkCondition)(db, opened, condition, minCoverageOf(gate)),
    );
  const checks = [...conditions, ...standingFaults(task, await mayStillGrow(db, task.key)), ...judgeFaults(conditions)];
  const reportIds = [task.id, ...checks.flatMap(({ baseline }) => baseline?.report_id ?? [])];
  return { gate, task, checks, reportIds, grounds: await groundsOf(db, gateId, reportIds) };
}

/** Decides on the store as it stands at one moment, and again if a delete, import or edit has come before the record. */
export async function checkGate(db: Db, gateId: string, reportId: string, by = commandUser()): Promise<GateCheck> {
  const { gate, task, checks, reportIds, grounds } = await db.snapshot((moment) => decide(moment, gateId, reportId));
  const recorded = await db.write(async (tx) => {
    if ((await groundsOf(tx, gateId, reportIds)) !== grounds) return null;
    const key = await takeKeys(tx, 1);
    const now = Date.now();
    const result: GateCheck = {
      check_id: key,
      passed: checks.every((check) => check.passed),
      gate_id: gateId,
      gate,
      report_id: task.id,
      digest: taskState(task).digest,
      system: task.system,
      checked_at: new Date(now).toISOString(),
      checked_by: by,
      checks,
    };
    await writeGateCheck(
      tx,
      {
        key,
        gate_id: gateId,
        report_id: task.id,
        passed: Number(result.passed),
        checked_at: now,
        result: JSON.stringify(result),
      },
      reportIds,
    );
    const detail = `${task.id} ${verdictWord(result)}`;
    await recordDeeds(tx, by, [{ action: 'checked', kind: 'gates', id: gateId, detail }]);
    return result;
  });
  return recorded ?? checkGate(db, gateId, reportId, by);
}
