import type { Reader } from '@/db/executor';

/**
 * What pages and routes can ask: each name is a function of that module, which takes a reader first. It must take and
 * give plain data, and depend on nothing but the store, its arguments and the clock as `standing.ts` reads it.
 */
export const QUESTIONS = {
  cataloguePage: () => import('../views/catalogue/page'),
  changedItems: () => import('../views/compare/items'),
  compare: () => import('../views/compare/compare'),
  compareSystems: () => import('../views/suites/compare-systems'),
  datasetPage: () => import('../views/goals/page'),
  gateHistory: () => import('../views/gates/history'),
  gatesPage: () => import('../views/gates/history'),
  getItem: () => import('../views/items/item'),
  goalPage: () => import('../views/goals/page'),
  history: () => import('../views/history/history'),
  judgeAgreement: () => import('../views/agreement/agreement'),
  lastChange: () => import('../views/audit/last-change'),
  listArms: () => import('../views/catalogue/arms'),
  listAudit: () => import('../views/audit/list'),
  listBenchmarks: () => import('../views/suites/chosen'),
  listDatasets: () => import('../reading/datasets'),
  listGoals: () => import('../views/goals/list'),
  listItems: () => import('../views/items/items'),
  listSets: () => import('../views/sets/set'),
  listSystemNames: () => import('../views/suites/system-sides'),
  listSystems: () => import('../views/history/systems'),
  listTasks: () => import('../views/tasks/list'),
  liveMetricSets: () => import('../views/catalogue/metric-sets'),
  matrixPage: () => import('../views/matrix/matrix-page'),
  metricView: () => import('../views/catalogue/metric'),
  namesSystem: () => import('../views/suites/system-sides'),
  nextInQueue: () => import('../views/agreement/queue'),
  overviewAtOnce: () => import('../views/overview/overview'),
  regressions: () => import('../views/history/regressions'),
  reportsToCheck: () => import('../views/gates/history'),
  resultDays: () => import('../reading/task/result-days'),
  setView: () => import('../views/sets/set'),
  setsOn: () => import('../reading/sets/find'),
  storedYaml: () => import('../upkeep/definitions/yaml'),
  suite: () => import('../views/suites/suite'),
  systemPage: () => import('../views/history/system-page'),
  taskPage: () => import('../views/task-page/task-page'),
  viewAsFile: () => import('./view-as-file'),
};

export type QuestionName = keyof typeof QUESTIONS;
type ModuleOf<Name extends QuestionName> = Awaited<ReturnType<(typeof QUESTIONS)[Name]>>;
type FunctionOf<Name extends QuestionName> = ModuleOf<Name>[Name & keyof ModuleOf<Name>];

export type ArgumentsOf<Name extends QuestionName> =
  FunctionOf<Name> extends (db: Reader, ...rest: infer Rest) => unknown ? Rest : never;
export type AnswerTo<Name extends QuestionName> =
  FunctionOf<Name> extends (...all: never) => Promise<infer Answer> ? Answer : never;

export interface Question {
  name: QuestionName;
  args: unknown[];
}
