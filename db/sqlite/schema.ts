import { blob, index, integer, primaryKey, real, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Action, Actor, Subject } from '../../lib/domain/audit';
import type { Broken } from '../../lib/domain/broken';
import type { DefinitionKind } from '../../lib/domain/definitions';
import type { Direction, MetricKind, TaskStatus } from '../../lib/domain/records';
import type { Verdict } from '../../lib/domain/review';
import type { AccessRule, Role } from '../../lib/domain/roles';

// Times are epoch milliseconds, flags are 0 or 1 and structures are JSON text, so both engines return the same rows.
// There are no foreign keys: samples are written before their run exists, and no table rebuild can cascade.
const bytes = () => blob({ mode: 'buffer' });

/** One row. */
export const storeState = sqliteTable('store_state', {
  id: integer().primaryKey(),
  last_key: integer().notNull(),
  demo: integer().notNull(),
});

/** Kept answers stand while the sum of a scope's lanes does. */
export const revisions = sqliteTable(
  'revisions',
  {
    scope: text().notNull(),
    lane: integer().notNull(),
    revision: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.scope, table.lane] })],
);

export const tasks = sqliteTable(
  'tasks',
  {
    key: integer().primaryKey(),
    id: text().notNull().unique(),
    /** A hash of the source's own key; null where the user chose the id. */
    source_key: text(),
    origin: text().$type<'import' | 'push'>().notNull(),
    /** As the project names it. */
    system: text().notNull(),
    /** The name in the record; null where that is the same. */
    recorded_system: text(),
    framework: text(),
    scoring: text().notNull(),
    status: text().$type<TaskStatus>().notNull(),
    started_at: integer().notNull(),
    finished_at: integer(),
    heard_at: integer().notNull(),
    /** Not final, and not shown, while the task runs. */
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

/** The redacted `TaskRecord`, apart from `tasks` so that lists never read it. */
export const taskRecords = sqliteTable('task_records', {
  task_key: integer().primaryKey(),
  record: text().notNull(),
});

/** Tasks that the importers of store format 1 read. Today's may read the same files otherwise. */
export const oldReadings = sqliteTable('old_readings', {
  task_key: integer().primaryKey(),
  /** The ids of the tasks that the same files have been read as since. */
  reread_as: text().notNull(),
});

/** The source keys that a task's parts have when they are read alone, such as a table's shards. */
export const taskParts = sqliteTable(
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

/** Reports that a watcher sealed because their table lay still, which does not prove it finished. */
export const growingTasks = sqliteTable('growing_tasks', {
  task_key: integer().primaryKey(),
  may_grow_until: integer().notNull(),
});

export const runs = sqliteTable(
  'runs',
  {
    key: integer().primaryKey(),
    task_key: integer().notNull(),
    task_id: text().notNull(),
    dataset: text().notNull(),
    /** A hash of system, dataset, revision, framework, scoring, judge, settings and test. */
    arm_key: integer().notNull(),
    system: text().notNull(),
    revision: text(),
    framework: text(),
    scoring: text().notNull(),
    /** Names the judges and their rubrics; empty without one. */
    judge: text().notNull(),
    started_at: integer().notNull(),
    /** The task is neither archived nor superseded. */
    counted: integer().notNull(),
    /** The arm has other counted runs. Where it has none, counting runs is counting arms. */
    repeated: integer().notNull(),
    /** The run was scored to its end, so it may give its arm a value. */
    finished: integer().notNull(),
    limited: integer().notNull(),
    custom_prompt: integer().notNull(),
    total: integer(),
    planned: integer(),
    samples: integer().notNull(),
    /** Items with a sample, and items with an errored one. Null while samples are being pushed. */
    recorded: integer(),
    errored: integer(),
    metric_set_key: integer().notNull(),
    /** Null without samples, and while they are being pushed. */
    item_set_key: integer(),
    primary_metric: text(),
    /** `JudgedMetrics`; null without a judge. */
    judged_metrics: text(),
    /** The settings and the test as they count, which is without those that the project ignores. */
    settings: text().notNull(),
    /** Null where the run records none. */
    test: text(),
    /** Why it looks broken; null where it does not, and while samples are being pushed. */
    broken: text().$type<Broken>(),
    /** Its cost comes, at least in part, from its tokens and its system's price. */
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

/** The few sets of metrics that runs share, keyed by a hash of their columns. */
export const metricSets = sqliteTable('metric_sets', {
  key: integer().primaryKey(),
  dataset: text().notNull(),
  framework: text(),
  /** The runs are a later scoring, not the measurement. */
  rescored: integer().notNull(),
  /** Ids, in the order that the source lists them. */
  metrics: text().notNull(),
});

/** Sorted item ids, keyed by their hash: runs over the same items pair without reading them. */
export const itemSets = sqliteTable('item_sets', {
  key: integer().primaryKey(),
  items: bytes().notNull(),
});

/** What sources have said about each metric. */
export const metrics = sqliteTable('metrics', {
  id: text().primaryKey(),
  name: text().notNull(),
  framework: text(),
  variant: text(),
  kind: text().$type<MetricKind>(),
  /** `mixed` where sources disagree: each task's record then has its own. */
  direction: text().$type<Direction | 'mixed'>(),
  aggregation: text().notNull(),
  description: text(),
});

/** A run's samples as recorded, in blocks that never change. Every figure derives from these and the task's record. */
export const chunks = sqliteTable(
  'chunks',
  {
    run_key: integer().notNull(),
    position: integer().notNull(),
    samples: integer().notNull(),
    head: text().notNull(),
    hashes: bytes().notNull(),
    scores: bytes().notNull(),
    texts: bytes().notNull(),
    /** What each sample answered, and its tags, as marks. Null only where an upgrade found the text damaged. */
    answers: bytes(),
  },
  (table) => [primaryKey({ columns: [table.run_key, table.position] })],
);

/** The search index: the filters of some neighbouring chunks, of which the first is at `position`. */
export const chunkGrams = sqliteTable(
  'chunk_grams',
  {
    run_key: integer().notNull(),
    position: integer().notNull(),
    filters: bytes().notNull(),
  },
  (table) => [primaryKey({ columns: [table.run_key, table.position] })],
);

/** A run's figures on one metric, beside its scores. A task that is being pushed has none yet. */
export const runMetrics = sqliteTable(
  'run_metrics',
  {
    run_key: integer().notNull(),
    metric: text().notNull(),
    /** Value and interval are on the reported scale. */
    value: real(),
    n: integer(),
    ci_low: real(),
    ci_high: real(),
    /** The reported scale over that of the stored scores: 1 or 100. */
    scale: integer().notNull(),
    /** The per-item scores give the value, so they may give intervals and tests. */
    usable: integer().notNull(),
    /** `MetricDetail`. */
    detail: text().notNull(),
    /** `SubsetValue[]`. */
    subsets: text(),
    /** Means per item, where some item has several samples. */
    item_scores: bytes(),
    /** Sorted by subset, item and repeat; errored samples are missing. */
    scores: bytes(),
  },
  (table) => [primaryKey({ columns: [table.run_key, table.metric] })],
);

/** Leads from a run's sorted scores to its samples. */
export const runLayouts = sqliteTable('run_layouts', {
  run_key: integer().primaryKey(),
  tags: text().notNull(),
  errored_samples: integer().notNull(),
  errored_positions: bytes().notNull(),
  /** Null where the samples arrived sorted. */
  positions: bytes(),
});

/** One fact about each of a run's samples, in the order of its scores. */
export const runColumns = sqliteTable(
  'run_columns',
  {
    run_key: integer().notNull(),
    name: text().notNull(),
    labels: text().notNull(),
    /** What was counted of it at sealing: an `AnswerTally` or a `TagTally`. It comes first, to be read without the bytes. */
    tally: text(),
    packed: bytes().notNull(),
  },
  (table) => [primaryKey({ columns: [table.run_key, table.name] })],
);

/** Runs that an import is still writing, or a deletion erasing. What a dead process left is swept away. */
export const stagedRuns = sqliteTable('staged_runs', {
  run_key: integer().primaryKey(),
  heard_at: integer().notNull(),
});

/** Tasks that one large write has to itself, while it is stored in several transactions. */
export const taskHolds = sqliteTable('task_holds', {
  task_key: integer().primaryKey(),
  lapses_at: integer().notNull(),
});

/** Where each pushed sample is, so that one sent twice is found without reading the run. */
export const pushedSamples = sqliteTable(
  'pushed_samples',
  {
    run_key: integer().notNull(),
    sample: text().notNull(),
    position: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.run_key, table.sample] })],
);

export const definitions = sqliteTable(
  'definitions',
  {
    kind: text().$type<DefinitionKind>().notNull(),
    id: text().notNull(),
    body: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.kind, table.id] })],
);

/** Named lists of items. A row never changes, and outlives the tasks that it was taken from. */
export const savedSets = sqliteTable('saved_sets', {
  name: text().primaryKey(),
  created_at: integer().notNull(),
  /** `SetSummary`. */
  summary: text().notNull(),
  /** `SetMember[]`, compressed. */
  items: bytes().notNull(),
});

/** What people say of samples. A change is a new row, so this is also their history. */
export const reviews = sqliteTable(
  'reviews',
  {
    task_key: integer().notNull(),
    id: integer().notNull(),
    dataset: text().notNull(),
    subset: text(),
    item: text().notNull(),
    repeat: integer().notNull(),
    /** Null where the task no longer has the sample as it was reviewed. */
    position: integer(),
    /** A hash of what the sample asked and answered. */
    content: text().notNull(),
    metric: text(),
    verdict: text().$type<Verdict>(),
    score: real(),
    note: text(),
    /** It was given in a random queue, with the recorded score hidden. */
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

export const gateChecks = sqliteTable(
  'gate_checks',
  {
    key: integer().primaryKey(),
    gate_id: text().notNull(),
    report_id: text().notNull(),
    passed: integer().notNull(),
    checked_at: integer().notNull(),
    /** The whole check as it was given, with the digest and the gate's text. */
    result: text().notNull(),
  },
  (table) => [index('gate_checks_by_gate').on(table.gate_id), index('gate_checks_by_report').on(table.report_id)],
);

/** Every report that a check rests on, baselines too. None of them can be deleted. */
export const gateCheckReports = sqliteTable(
  'gate_check_reports',
  {
    report_id: text().notNull(),
    check_key: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.report_id, table.check_key] })],
);

/** Who did what. Rows are only added, and outlive what they are about. */
export const auditEntries = sqliteTable(
  'audit_entries',
  {
    key: integer().primaryKey(),
    done_at: integer().notNull(),
    author: text().notNull(),
    via: text().$type<Actor['via']>().notNull(),
    action: text().$type<Action>().notNull(),
    kind: text().$type<Subject>().notNull(),
    id: text().notNull(),
    detail: text(),
  },
  (table) => [index('audit_entries_by_subject').on(table.kind, table.id, table.key)],
);

export const tokens = sqliteTable('tokens', {
  id: text().primaryKey(),
  name: text().notNull(),
  role: text().$type<Role>().notNull(),
  hash: text().notNull().unique(),
  created_at: integer().notNull(),
  revoked_at: integer(),
});

export const sessions = sqliteTable('sessions', {
  hash: text().primaryKey(),
  token_id: text().notNull(),
  expires_at: integer().notNull(),
});

/** Who may sign in by name. */
export const accessRules = sqliteTable(
  'access_rules',
  {
    kind: text().$type<AccessRule['kind']>().notNull(),
    value: text().notNull(),
    role: text().$type<AccessRule['role']>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.kind, table.value] })],
);

/** Browsers that are signed in by name. */
export const signIns = sqliteTable('sign_ins', {
  hash: text().primaryKey(),
  /** The issuer and the client that it was made through. */
  provider: text().notNull(),
  /** `Person`, as the provider last described them. */
  person: text().notNull(),
  /** What the rules give that person. It is worked out again whenever either changes. */
  role: text().$type<Role>().notNull(),
  /** The provider's tokens, encrypted with a key that only the browser's cookie holds. */
  sealed: text().notNull(),
  confirmed_at: integer().notNull(),
  /** When the provider is next to be asked. */
  due_at: integer().notNull(),
  /** Until then one request is asking it, and others wait: a refresh token may be good for one use. */
  asking_until: integer().notNull(),
  expires_at: integer().notNull(),
});

export const loginFailures = sqliteTable(
  'login_failures',
  {
    client: text().notNull(),
    failed_at: integer().notNull(),
  },
  (table) => [index('login_failures_by_client').on(table.client, table.failed_at)],
);
