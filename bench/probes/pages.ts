import { type Probe, pageWith } from '../harness/http';
import { count } from '../harness/table';
import { datasetName, gateId, goalId, periodOf, type Team, taskId } from '../stores/team';

export const TASK = taskId(0, 5);
export const OTHER_TASK = taskId(0, 6);

export type PageProbe = Probe & { hasRows: boolean };

const page = (work: string, path: string, rows: number, ...texts: string[]): PageProbe => ({
  work,
  path,
  hasRows: rows > 0,
  isRight: pageWith(rows, ...texts),
});

export function pageProbes(team: Team): PageProbe[] {
  const [dataset, period, newest] = [datasetName(0), periodOf(team), team.runs.at(-1)!];
  return [
    page('Overview', '/', 5, count(team.datasets * team.arms), goalId(0)),
    page('Overview of a period', `/?${period.query}`, 5, count(period.arms)),
    page('Overview by system', '/?group=system', 5, 'model-'),
    page('Catalogue', '/metrics', 25, 'metric_0000'),
    page('Catalogue of a period', `/metrics?${period.query}`, 25, count(period.arms)),
    page('A metric', '/metrics/correct', 3, dataset),
    page('Arms', '/arms', 50, newest.system),
    page('Goals', '/goals', 7, goalId(6)),
    page('A goal on 0/1 scores', `/goals/${goalId(0)}`, 25, dataset),
    page('A goal on smooth scores', `/goals/${goalId(1)}`, 25, datasetName(1)),
    page('Matrix', '/datasets', 25, dataset),
    page('Datasets', '/datasets?tab=list', 10, dataset),
    page('A dataset', `/datasets/${dataset}`, 25, 'model-'),
    page('Tasks', '/tasks', 50, newest.id),
    page('Tasks that hold a word', `/tasks?q=${TASK}`, 2, TASK),
    page('A report', `/tasks/${TASK}`, 20, 'metric_0015'),
    page('Samples', `/tasks/${TASK}?tab=samples`, 50, 'q49'),
    page('Choosing what to compare', '/compare', 0, dataset),
    page('A comparison', `/compare?a=${TASK}&b=${OTHER_TASK}`, 5, 'model-5', 'model-6'),
    page('A suite', '/suite', 25, 'model-'),
    page('Systems', '/systems', 25, 'model-'),
    page('A system', '/systems/model-0', 2, dataset),
    page('Two systems', '/compare/systems?a=model-5&b=model-6', 2, 'model-5', 'model-6'),
    page('Items', `/items?dataset=${dataset}`, 25, 'model-'),
    page('An item', `/item?dataset=${dataset}&item=q7`, 25, 'model-'),
    page('Who did what', '/audit?kind=gates', 20, 'gate-'),
    page('Gates', '/gates', 0, gateId(5)),
    page('A gate', `/gates/${gateId(0)}`, 0, 'model-0'),
    page('Import', '/import', 0, 'Import'),
  ];
}

const JUDGED = 'summaries-larkspur-mini-four-judges';

/** Pages about judges, reviews and saved sets, of which a team's store has none. */
export const DEMO_PAGES = [
  page("Judges' agreement, in the demo", `/agreement?report=${JUDGED}`, 2, 'judge'),
  page('The queue to label, in the demo', `/agreement/queue?report=${JUDGED}`, 0, 'As a sheet'),
  page('Reviews, in the demo', `/tasks/${JUDGED}?tab=reviews`, 2, 'CSV'),
  page('Sets, in the demo', '/sets', 2, 'umbel-misses'),
  page('A set, in the demo', '/sets/umbel-misses', 2, 'umbel-7b'),
];
