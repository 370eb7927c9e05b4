import { bigint, customType, doublePrecision, index, pgTable, primaryKey } from 'drizzle-orm/pg-core';

// The tables of ../sqlite/schema.ts, which describes them. Text sorts by its bytes here too.
const integer = () => bigint({ mode: 'number' });
const text = customType<{ data: string }>({ dataType: () => 'text COLLATE "C"' });
const bytes = customType<{ data: Buffer }>({ dataType: () => 'bytea' });

export const storeState = pgTable('store_state', {
  id: integer().primaryKey(),
  last_key: integer().notNull(),
  demo: integer().notNull(),
});

export const revisions = pgTable(
  'revisions',
  {
    scope: text().notNull(),
    lane: integer().notNull(),
    revision: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.scope, table.lane] })],
);

export const tasks = pgTable(
  'tasks',
  {
    key: integer().primaryKey(),
    id: text().notNull().unique(),
    source_key: text(),
    origin: text().notNull(),
    system: text().notNull(),
    recorded_system: text(),
    framework: text(),
    scoring: text().notNull(),
    status: text().notNull(),
    started_at: integer().notNull(),
    finished_at: integer(),
    heard_at: integer().notNull(),
    digest: text(),
    archived: integer().notNull(),
    superseded_by: text(),
  },
  (table) => [
    index('tasks_by_source').on(table.source_key),
    index('tasks_by_start').on(table.archived, table.started_at, table.id),
    index('tasks_by_status').on(table.status, table.started_at),
    index('tasks_by_system').on(table.system),
    index('tasks_by_successor').on(table.superseded_by),
  ],
);

export const taskRecords = pgTable('task_records', {
  task_key: integer().primaryKey(),
  record: text().notNull(),
});

export const oldReadings = pgTable('old_readings', {
  task_key: integer().primaryKey(),
  reread_as: text().notNull(),
});

export const taskParts = pgTable(
  'task_parts',
  {
    task_key: integer().notNull(),
    source_key: text().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.task_key, table.source_key] }),
    index('task_parts_by_source').on(table.source_key),
  ],
);

export const growingTasks = pgTable('growing_tasks', {
  task_key: integer().primaryKey(),
  may_grow_until: integer().notNull(),
});

export const runs = pgTable(
  'runs',
  {
    key: integer().primaryKey(),
    task_key: integer().notNull(),
    task_id: text().notNull(),
    dataset: text().notNull(),
    arm_key: integer().notNull(),
    system: text().notNull(),
    revision: text(),
    framework: text(),
    scoring: text().notNull(),
    judge: text().notNull(),
    started_at: integer().notNull(),
    counted: integer().notNull(),
    repeated: integer().notNull(),
    finished: integer().notNull(),
    limited: integer().notNull(),
    custom_prompt: integer().notNull(),
    total: integer(),
    planned: integer(),
    samples: integer().notNull(),
    recorded: integer(),
    errored: integer(),
    metric_set_key: integer().notNull(),
    item_set_key: integer(),
    primary_metric: text(),
    judged_metrics: text(),
    settings: text().notNull(),
    test: text(),
    broken: text(),
    cost_estimated: integer().notNull().default(0),
  },
  (table) => [
    index('runs_by_task').on(table.task_key),
    index('runs_by_dataset').on(table.dataset, table.counted, table.started_at),
    index('runs_by_arm').on(table.arm_key, table.counted),
    index('runs_by_item_set').on(table.item_set_key),
    index('runs_by_metric_set').on(
      table.counted,
      table.repeated,
      table.metric_set_key,
      table.started_at,
      table.arm_key,
    ),
  ],
);

export const metricSets = pgTable('metric_sets', {
  key: integer().primaryKey(),
  dataset: text().notNull(),
  framework: text(),
  rescored: integer().notNull(),
  metrics: text().notNull(),
});

export const itemSets = pgTable('item_sets', {
  key: integer().primaryKey(),
  items: bytes().notNull(),
});

export const metrics = pgTable('metrics', {
  id: text().primaryKey(),
  name: text().notNull(),
  framework: text(),
  variant: text(),
  kind: text(),
  direction: text(),
  aggregation: text().notNull(),
  description: text(),
});

export const chunks = pgTable(
  'chunks',
  {
    run_key: integer().notNull(),
    position: integer().notNull(),
    samples: integer().notNull(),
    head: text().notNull(),
    hashes: bytes().notNull(),
    scores: bytes().notNull(),
    texts: bytes().notNull(),
    answers: bytes(),
  },
  (table) => [primaryKey({ columns: [table.run_key, table.position] })],
);

export const chunkGrams = pgTable(
  'chunk_grams',
  {
    run_key: integer().notNull(),
    position: integer().notNull(),
    filters: bytes().notNull(),
  },
  (table) => [primaryKey({ columns: [table.run_key, table.position] })],
);

export const runMetrics = pgTable(
  'run_metrics',
  {
    run_key: integer().notNull(),
    metric: text().notNull(),
    value: doublePrecision(),
    n: integer(),
    ci_low: doublePrecision(),
    ci_high: doublePrecision(),
    scale: integer().notNull(),
    usable: integer().notNull(),
    detail: text().notNull(),
    subsets: text(),
    item_scores: bytes(),
    scores: bytes(),
  },
  (table) => [primaryKey({ columns: [table.run_key, table.metric] })],
);

export const runLayouts = pgTable('run_layouts', {
  run_key: integer().primaryKey(),
  tags: text().notNull(),
  errored_samples: integer().notNull(),
  errored_positions: bytes().notNull(),
  positions: bytes(),
});

export const runColumns = pgTable(
  'run_columns',
  {
    run_key: integer().notNull(),
    name: text().notNull(),
    labels: text().notNull(),
    tally: text(),
    packed: bytes().notNull(),
  },
  (table) => [primaryKey({ columns: [table.run_key, table.name] })],
);

export const stagedRuns = pgTable('staged_runs', {
  run_key: integer().primaryKey(),
  heard_at: integer().notNull(),
});

export const taskHolds = pgTable('task_holds', {
  task_key: integer().primaryKey(),
  lapses_at: integer().notNull(),
});

export const pushedSamples = pgTable(
  'pushed_samples',
  {
    run_key: integer().notNull(),
    sample: text().notNull(),
    position: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.run_key, table.sample] })],
);

export const definitions = pgTable(
  'definitions',
  {
    kind: text().notNull(),
    id: text().notNull(),
    body: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.kind, table.id] })],
);

export const savedSets = pgTable('saved_sets', {
  name: text().primaryKey(),
  created_at: integer().notNull(),
  summary: text().notNull(),
  items: bytes().notNull(),
});

export const reviews = pgTable(
  'reviews',
  {
    task_key: integer().notNull(),
    id: integer().notNull(),
    dataset: text().notNull(),
    subset: text(),
    item: text().notNull(),
    repeat: integer().notNull(),
    position: integer(),
    content: text().notNull(),
    metric: text(),
    verdict: text(),
    score: doublePrecision(),
    note: text(),
    blind: integer().notNull(),
    author: text().notNull(),
    created_at: integer().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.task_key, table.id] }),
    index('reviews_by_sample').on(table.task_key, table.dataset, table.position),
    index('reviews_by_verdict').on(table.dataset, table.verdict, table.task_key),
  ],
);

export const gateChecks = pgTable(
  'gate_checks',
  {
    key: integer().primaryKey(),
    gate_id: text().notNull(),
    report_id: text().notNull(),
    passed: integer().notNull(),
    checked_at: integer().notNull(),
    result: text().notNull(),
  },
  (table) => [index('gate_checks_by_gate').on(table.gate_id), index('gate_checks_by_report').on(table.report_id)],
);

export const gateCheckReports = pgTable(
  'gate_check_reports',
  {
    report_id: text().notNull(),
    check_key: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.report_id, table.check_key] })],
);

export const auditEntries = pgTable(
  'audit_entries',
  {
    key: integer().primaryKey(),
    done_at: integer().notNull(),
    author: text().notNull(),
    via: text().notNull(),
    action: text().notNull(),
    kind: text().notNull(),
    id: text().notNull(),
    detail: text(),
  },
  (table) => [index('audit_entries_by_subject').on(table.kind, table.id, table.key)],
);

export const tokens = pgTable('tokens', {
  id: text().primaryKey(),
  name: text().notNull(),
  role: text().notNull(),
  hash: text().notNull().unique(),
  created_at: integer().notNull(),
  revoked_at: integer(),
});

export const sessions = pgTable('sessions', {
  hash: text().primaryKey(),
  token_id: text().notNull(),
  expires_at: integer().notNull(),
});

export const accessRules = pgTable(
  'access_rules',
  {
    kind: text().notNull(),
    value: text().notNull(),
    role: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.kind, table.value] })],
);

export const signIns = pgTable('sign_ins', {
  hash: text().primaryKey(),
  provider: text().notNull(),
  person: text().notNull(),
  role: text().notNull(),
  sealed: text().notNull(),
  confirmed_at: integer().notNull(),
  due_at: integer().notNull(),
  asking_until: integer().notNull(),
  expires_at: integer().notNull(),
});

export const loginFailures = pgTable(
  'login_failures',
  {
    client: text().notNull(),
    failed_at: integer().notNull(),
  },
  (table) => [index('login_failures_by_client').on(table.client, table.failed_at)],
);
