import type { Reader } from '@/db/executor';
import { readDefinitions } from '@/db/queries/definitions';
import {
  countGateChecks,
  type GateCheckRow,
  readGateChecks,
  readLatestCheckOfEachGate,
  readTasksToCheck,
} from '@/db/queries/gate-checks';
import { readTasks } from '@/db/queries/tasks';
import { matchesPattern } from '@/lib/domain/benchmarks';
import type { Definitions, GateCondition, GateDefinition } from '@/lib/domain/definitions';
import { Problem } from '@/lib/domain/errors';
import { nearestHint } from '@/lib/domain/nearest';
import { type PeriodQuery, resolvePeriod } from '@/lib/domain/periods';
import { type Paged, pageOf } from '@/lib/view/paged';
import type { HistoryQuery } from './query';
import type { GateCheck, GateSummary, PastCheck } from './types';
import { minCoverageOf } from './words';

const SUGGESTED_REPORTS = 50;
const GATES_PER_PAGE = 10;

export function noSuchGate(id: string, known: string[]): Problem {
  const advice = nearestHint(id, known) || ' Define it under "gates" and load it with "steelyard apply".';
  return new Problem('not_found', `There is no gate ${JSON.stringify(id)}.${advice}`);
}

/** A new title asks nothing new of a report. */
const datasetsOf = ({ dataset, datasets }: GateCondition) => datasets ?? [dataset!];

const demandsOf = (gate: GateDefinition) => JSON.stringify([minCoverageOf(gate), gate.require]);

async function pastChecks(db: Reader, rows: GateCheckRow[], gates: Definitions['gates']): Promise<PastCheck[]> {
  const ids = rows.map((row) => row.report_id);
  const tasks = new Map((await readTasks(db, ids)).map((task) => [task.id, task]));
  return rows.map((row) => {
    const check: GateCheck = JSON.parse(row.result);
    const gate = gates.get(row.gate_id);
    const task = tasks.get(row.report_id);
    const since: PastCheck['since'] = [];
    if (!gate) since.push('gate removed');
    else if (demandsOf(gate) !== demandsOf(check.gate)) since.push('gate edited');
    if (check.passed && task?.superseded_by) since.push('report superseded');
    if (check.passed && task?.archived) since.push('report archived');
    return { ...check, since };
  });
}

/** Every gate, then the removed ones that have checks. Counts and the latest check are the period's. */
async function knownGates(db: Reader, query: PeriodQuery) {
  const period = resolvePeriod(query);
  const { gates } = await readDefinitions(db);
  const counts = new Map((await countGateChecks(db, period)).map((row) => [row.gate_id, row]));
  async function summariesOf(ids: string[]): Promise<GateSummary[]> {
    const summaries: GateSummary[] = [];
    for (const id of ids) {
      const { checks = 0, passed = 0 } = counts.get(id) ?? {};
      const [latest = null] = checks > 0 ? await pastChecks(db, await readGateChecks(db, id, period, 1), gates) : [];
      summaries.push({ id, definition: gates.get(id) ?? null, checks, passed, latest });
    }
    return summaries;
  }
  return { ids: [...new Set([...gates.keys(), ...counts.keys()])], summariesOf };
}

export async function listGates(db: Reader, query: PeriodQuery = {}): Promise<{ gates: GateSummary[] }> {
  const { ids, summariesOf } = await knownGates(db, query);
  return { gates: await summariesOf(ids) };
}

export async function gatesPage(db: Reader, query: PeriodQuery, page?: string): Promise<Paged<GateSummary>> {
  const { ids, summariesOf } = await knownGates(db, query);
  const { rows, pager } = pageOf(ids, page, GATES_PER_PAGE);
  return { rows: await summariesOf(rows), pager };
}

/** A gate's checks, newest first. They outlive the gate. */
export async function gateHistory(db: Reader, id: string, { page, per_page, ...query }: HistoryQuery) {
  const period = resolvePeriod(query);
  const { gates } = await readDefinitions(db);
  const [count] = await countGateChecks(db, period, id);
  if (!count && !gates.has(id)) throw noSuchGate(id, [...gates.keys()]);
  const checks = await pastChecks(db, await readGateChecks(db, id, period, per_page, (page - 1) * per_page), gates);
  const definition = gates.get(id) ?? null;
  return { gate_id: id, definition, total: count?.checks ?? 0, passed: count?.passed ?? 0, page, per_page, checks };
}

/** A report's latest check against each gate, and the gates that name its datasets, the best fitting first. */
export async function gatesOfReport(db: Reader, reportId: string, datasets: readonly string[]) {
  const { gates } = await readDefinitions(db);
  const fit = (id: string) => {
    const { require } = gates.get(id)!;
    return (
      require.filter((own) => datasetsOf(own).some((name) => datasets.some((dataset) => matchesPattern(name, dataset))))
        .length / require.length
    );
  };
  return {
    checks: await pastChecks(db, await readLatestCheckOfEachGate(db, reportId), gates),
    gates: [...gates.keys()].filter((id) => fit(id) > 0).sort((a, b) => fit(b) - fit(a)),
  };
}

export function reportsToCheck(db: Reader, gate: GateDefinition) {
  return readTasksToCheck(db, [...new Set(gate.require.flatMap(datasetsOf))], SUGGESTED_REPORTS);
}
