import type { View } from './declare';

export interface ListedView {
  /** Its route, under /api/v1. A name in braces is a field of its query. */
  path: string;
  command?: string;
  /** A view is loaded when it is asked for, so that a command starts no slower for there being others. */
  load(): Promise<{ default: View }>;
}

export const VIEWS: ListedView[] = [
  { path: '/tasks', command: 'tasks', load: () => import('./tasks/tasks.view') },
  { path: '/reports/{id}', command: 'report', load: () => import('./report/report.view') },
  { path: '/reports/{id}/failures', command: 'failures', load: () => import('./report/failures.view') },
  { path: '/reports/{id}/findings', command: 'explain', load: () => import('./findings/explain.view') },
  { path: '/reports/{id}/reviews', command: 'reviews', load: () => import('./reviews/reviews.view') },
  { path: '/reports/{id}/samples', load: () => import('./report/samples.view') },
  { path: '/reports/{id}/samples/{position}', load: () => import('./report/sample.view') },
  { path: '/reports/{id}/samples/{position}/reviews', load: () => import('./reviews/sample-reviews.view') },
  { path: '/agreement', command: 'agreement', load: () => import('./agreement/agreement.view') },
  { path: '/agreement/queue', command: 'queue', load: () => import('./agreement/queue.view') },
  { path: '/metrics', command: 'metrics', load: () => import('./catalogue/metrics.view') },
  { path: '/metrics/{id}', load: () => import('./catalogue/metric.view') },
  { path: '/arms', load: () => import('./catalogue/arms.view') },
  { path: '/overview', load: () => import('./overview/overview.view') },
  { path: '/search', load: () => import('./search/search.view') },
  { path: '/goals', load: () => import('./goals/goals.view') },
  { path: '/goals/{id}', command: 'goal', load: () => import('./goals/goal.view') },
  { path: '/datasets', load: () => import('./goals/datasets.view') },
  { path: '/datasets/{name}', load: () => import('./goals/dataset.view') },
  { path: '/matrix', load: () => import('./matrix/matrix.view') },
  { path: '/suite', command: 'suite', load: () => import('./suites/suite.view') },
  { path: '/systems', command: 'systems', load: () => import('./history/systems.view') },
  { path: '/systems/{system}', command: 'history', load: () => import('./history/history.view') },
  { path: '/compare', command: 'compare', load: () => import('./compare/compare.view') },
  { path: '/compare/systems', command: 'compare-systems', load: () => import('./suites/compare-systems.view') },
  { path: '/compare/items', load: () => import('./compare/items.view') },
  { path: '/items', command: 'items', load: () => import('./items/items.view') },
  { path: '/item', load: () => import('./items/item.view') },
  { path: '/sets', load: () => import('./sets/sets.view') },
  { path: '/sets/{name}', load: () => import('./sets/set.view') },
  { path: '/gates', load: () => import('./gates/gates.view') },
  { path: '/gates/{id}/checks', load: () => import('./gates/checks.view') },
  { path: '/audit', command: 'audit', load: () => import('./audit/audit.view') },
];
