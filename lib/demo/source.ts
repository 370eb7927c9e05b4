import type { Source } from '@/lib/importers/format';
import { DEMO_DEFINITIONS } from './definitions';
import { historyTasks } from './histories';
import { namedEntities } from './suites/entities';
import { deduplication, smokeTest } from './suites/plumbing';
import { summaryRaters } from './suites/raters';
import { evidenceRetrieval } from './suites/retrieval';
import { newsSummaries, pilotSummaries, secondPaperSummaries } from './suites/summaries';
import { encyclopediaTopics, newsTopics } from './suites/topics';
import { alertTriage } from './suites/triage';
import { tasksOf } from './tasks';

const SUITES = [
  smokeTest,
  pilotSummaries,
  newsTopics,
  newsSummaries,
  alertTriage,
  namedEntities,
  deduplication,
  encyclopediaTopics,
  evidenceRetrieval,
  summaryRaters,
  secondPaperSummaries,
];

/** Made-up results over the 39 days that end at `now`. Only the dates depend on it. */
export function demoSource(now: number): Source {
  return {
    name: 'synthetic demo',
    files: [],
    async *read() {
      yield { type: 'definitions', document: DEMO_DEFINITIONS };
      for (const build of [...SUITES.map((suite) => () => tasksOf(suite(), now)), () => historyTasks(now)]) {
        for (const { id, record, samples } of build()) {
          yield { type: 'task', task: id, identity: { id }, record };
          yield { type: 'samples', task: id, dataset: record.runs[0]!.dataset, samples };
        }
      }
    },
  };
}
