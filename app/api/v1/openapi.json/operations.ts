import { z } from 'zod';
import { definitionsDocument, gateDefinition, goalDefinition, metricDefinition } from '@/lib/domain/definitions';
import type { Operations } from '@/lib/http/openapi';
import { sampleLine } from '@/lib/services/writing/push/schemas';
import * as arms from '../arms/route';
import * as changed from '../compare/items/route';
import * as compare from '../compare/route';
import * as dataset from '../datasets/[name]/route';
import * as datasets from '../datasets/route';
import * as definition from '../definitions/[kind]/[id]/route';
import * as definitions from '../definitions/route';
import * as exported from '../export/route';
import * as checks from '../gates/[id]/checks/route';
import * as gates from '../gates/route';
import * as goal from '../goals/[id]/route';
import * as goals from '../goals/route';
import * as health from '../health/route';
import * as imports from '../imports/route';
import * as matrix from '../matrix/route';
import * as metric from '../metrics/[id]/route';
import * as metrics from '../metrics/route';
import * as overview from '../overview/route';
import * as failures from '../reports/[id]/failures/route';
import * as report from '../reports/[id]/route';
import * as sample from '../reports/[id]/samples/[position]/route';
import * as samples from '../reports/[id]/samples/route';
import * as search from '../search/route';
import * as finish from '../tasks/[id]/finish/route';
import * as task from '../tasks/[id]/route';
import * as push from '../tasks/[id]/samples/route';
import * as tasks from '../tasks/route';

const upload = z.object({
  options: z.string().optional().describe('The flags of `steelyard import`, as JSON.'),
  files: z.array(z.file()),
});

export const OPERATIONS: Operations = {
  '/health': { get: { handler: health.GET, summary: 'Whether the server can reach its store' } },
  '/tasks': { get: { handler: tasks.GET, summary: 'List tasks' } },
  '/tasks/{id}': {
    get: { handler: task.GET, summary: "A task's status and when it was last heard from" },
    put: { handler: task.PUT, summary: 'Start a task. The same request again changes nothing' },
    patch: { handler: task.PATCH, summary: 'Archive or restore a task' },
    delete: { handler: task.DELETE, summary: 'Delete a task, unless a gate check rests on it' },
  },
  '/tasks/{id}/samples': {
    post: {
      handler: push.POST,
      summary: 'Add a batch of samples, whole or not at all. It may be sent again',
      body: { type: 'application/x-ndjson', schema: sampleLine, description: 'JSON Lines, one such sample a line.' },
    },
  },
  '/tasks/{id}/finish': { post: { handler: finish.POST, summary: 'End a task and seal its report' } },
  '/reports/{id}': { get: { handler: report.GET, summary: "A task's report" } },
  '/reports/{id}/failures': {
    get: {
      handler: failures.GET,
      summary: 'Download every failed and errored sample, or every one that a filter matches',
    },
  },
  '/reports/{id}/samples': {
    get: { handler: samples.GET, summary: 'A page of samples with previews, and counts by outcome' },
  },
  '/reports/{id}/samples/{position}': { get: { handler: sample.GET, summary: 'One sample in full' } },
  '/gates': { get: { handler: gates.GET, summary: 'List gates, each with its latest check' } },
  '/gates/{id}/checks': {
    get: { handler: checks.GET, summary: "A gate's checks, newest first" },
    post: {
      handler: checks.POST,
      summary: 'Check a report and keep the check. The answer is 200 either way: read "passed"',
    },
  },
  '/goals': { get: { handler: goals.GET, summary: 'List goals with their leaders' } },
  '/goals/{id}': { get: { handler: goal.GET, summary: "A goal's ranking and recommendation" } },
  '/datasets': { get: { handler: datasets.GET, summary: 'List datasets' } },
  '/datasets/{name}': { get: { handler: dataset.GET, summary: "A dataset's ranking" } },
  '/matrix': { get: { handler: matrix.GET, summary: 'Systems against datasets' } },
  '/compare': {
    get: { handler: compare.GET, summary: 'Compare two tasks on the items that they share, as B minus A' },
  },
  '/compare/items': { get: { handler: changed.GET, summary: 'The items on which two tasks differ' } },
  '/metrics': { get: { handler: metrics.GET, summary: 'The catalogue of metrics' } },
  '/metrics/{id}': { get: { handler: metric.GET, summary: 'One metric, and where it is recorded' } },
  '/arms': { get: { handler: arms.GET, summary: 'List the arms behind a count' } },
  '/overview': { get: { handler: overview.GET, summary: 'Arms over time, recent tasks and leaders' } },
  '/search': { get: { handler: search.GET, summary: 'Find metrics, goals, datasets and tasks by name' } },
  '/definitions': {
    get: { handler: definitions.GET, summary: "The project's metric descriptions, goals and gates" },
    post: {
      handler: definitions.POST,
      summary: 'Add or replace definitions, all or none',
      body: { type: 'application/yaml', schema: definitionsDocument },
    },
  },
  '/definitions/{kind}/{id}': {
    put: {
      handler: definition.PUT,
      summary: 'Add or replace one definition; the kind is metrics, goals or gates',
      body: { type: 'application/json', schema: z.union([metricDefinition, goalDefinition, gateDefinition]) },
    },
    delete: { handler: definition.DELETE, summary: 'Remove one definition' },
  },
  '/imports': {
    post: {
      handler: imports.POST,
      summary: 'Import result files. The answer is JSON Lines of progress, then the outcome',
      body: { type: 'multipart/form-data', schema: upload },
    },
  },
  '/export': { get: { handler: exported.GET, summary: 'Download tasks and definitions in a form that imports again' } },
};
