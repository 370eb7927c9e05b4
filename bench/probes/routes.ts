import type { Report } from '@/lib/services/reading/report/types';
import type { FullSample, SamplePage } from '@/lib/services/reading/samples/page';
import type { ArmList } from '@/lib/services/views/catalogue/arms';
import type { Catalogue } from '@/lib/services/views/catalogue/catalogue';
import type { MetricView } from '@/lib/services/views/catalogue/metric';
import type { ChangedItems, Comparison } from '@/lib/services/views/compare/types';
import type { GoalList, GoalView } from '@/lib/services/views/goals/types';
import type { Matrix } from '@/lib/services/views/matrix/types';
import type { Overview } from '@/lib/services/views/overview/overview';
import type { SearchHit } from '@/lib/services/views/search/search';
import type { TaskList } from '@/lib/services/views/tasks/list';
import { COMMON_METRICS } from '../data/samples';
import { EMPTY_REQUEST, holds, json, occurrences, type Probe } from '../harness/http';
import { datasetName, gateId, goalId, ITEMS, OWN_METRICS, periodOf, type Team } from '../stores/team';
import { OTHER_TASK, TASK } from './pages';

const route = (work: string, path: string, isRight: Probe['isRight']): Probe => ({
  work,
  path: `/api/v1/${path}`,
  isRight,
});

/** Every arm but the leader has been tested against it. */
export const isDecided = (arms: number) =>
  json<GoalView>(
    ({ groups: [group] }) =>
      group?.arms.length === arms && group.arms.every(({ status, p }) => status === 'leader' || p !== null),
  );

export const isReport = json<Report>(({ metrics }) => metrics.length === COMMON_METRICS.length + OWN_METRICS);
export const isComparison = json<Comparison>(({ shared, p }) => shared === ITEMS && p !== null);
export const holdsFailures = (text: string) => occurrences(text, 'failed') > 1;

export function catalogueProbe(team: Team): Probe {
  const { query, arms } = periodOf(team);
  const isRight = json<Catalogue>(
    ({ metrics }) =>
      metrics.length === COMMON_METRICS.length + team.metrics &&
      metrics.find(({ id }) => id === 'correct')?.arms_in_period === arms,
  );
  return route('`metrics` of a period', `metrics?${query}`, isRight);
}

export function routeProbes(team: Team): Probe[] {
  const [arms, pair] = [team.datasets * team.arms, `a=${TASK}&b=${OTHER_TASK}`];
  const allArms = json<Overview | ArmList>((body) => ('total' in body ? body.total : body.arms) === arms);
  const spread = json<MetricView>(({ spread }) => spread[0]?.values.length === team.arms);
  const goals = json<GoalList>(({ total, goals }) => total === team.goals && goals[0]?.groups[0]?.arms === team.arms);
  const datasets = json<{ datasets: unknown[] }>(({ datasets }) => datasets.length === team.datasets);
  const matrix = json<Matrix>(({ row_paging, columns }) => row_paging.total >= team.arms && columns.length >= 10);
  const tasks = json<TaskList>(({ tasks, total }) => tasks.length === 50 && total === team.runs.length);
  const found = json<{ hits: SearchHit[] }>(({ hits }) => hits.some(({ id }) => id === TASK));
  const samples = json<SamplePage>(({ samples, total }) => samples.length === 50 && total === ITEMS);
  const sample = json<FullSample>(({ item }) => item === 'q7');
  const changed = json<ChangedItems>(({ items }) => items.length > 0);
  const checks = json<{ total: number }>(({ total }) => total >= team.nights);
  return [
    EMPTY_REQUEST,
    route('`overview`', 'overview', allArms),
    catalogueProbe(team),
    route('`metrics/ID`', 'metrics/correct', spread),
    route('`arms`', 'arms', allArms),
    route('`goals`', 'goals', goals),
    route('`goals/ID`', `goals/${goalId(0)}`, isDecided(team.arms)),
    route('`goals/ID` as CSV', `goals/${goalId(0)}?format=csv`, (text) => occurrences(text, '\n') >= team.arms),
    route('`datasets`', 'datasets', datasets),
    route('`datasets/NAME`', `datasets/${datasetName(0)}`, isDecided(team.arms)),
    route('`matrix`', 'matrix', matrix),
    route('`tasks`, 50 of them', 'tasks?limit=50', tasks),
    route('`tasks/ID`', `tasks/${TASK}`, holds('completed')),
    route('`search`', `search?q=${TASK}`, found),
    route('`reports/ID`', `reports/${TASK}`, isReport),
    route('`reports/ID/samples`', `reports/${TASK}/samples`, samples),
    route('`reports/ID/samples/N`', `reports/${TASK}/samples/7`, sample),
    route('`reports/ID/failures`', `reports/${TASK}/failures?format=csv`, holdsFailures),
    route('`compare`', `compare?${pair}`, isComparison),
    route('`compare/items`', `compare/items?${pair}`, changed),
    route('`gates`', 'gates', holds(gateId(5))),
    route('`gates/ID/checks`', `gates/${gateId(0)}/checks`, checks),
    route('`definitions`', 'definitions', holds(goalId(team.goals - 1))),
    route('`openapi.json`', 'openapi.json', holds('/reports/')),
    route('`export` of a task', `export?task=${TASK}`, (text) => occurrences(text, '\n') > ITEMS),
  ];
}
