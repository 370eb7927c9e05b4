/** What a source records about an evaluation. Importers and the push API both produce these shapes. */

export type Json = string | number | boolean | null | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export const DIRECTIONS = ['higher', 'lower', 'neutral'] as const;
export type Direction = (typeof DIRECTIONS)[number];

export const METRIC_KINDS = ['rule', 'overlap', 'llm_judge'] as const;
export type MetricKind = (typeof METRIC_KINDS)[number];

export const FINAL_STATUSES = ['completed', 'failed', 'cancelled'] as const;
export type FinalStatus = (typeof FINAL_STATUSES)[number];
export type TaskStatus = 'running' | FinalStatus;

export type Part =
  | { type: 'text' | 'reasoning' | 'error'; text: string }
  | { type: 'tool_call'; name: string; id?: string; arguments?: Json }
  | { type: 'tool_result'; name?: string; id?: string; text: string };

/** One message of a conversation. Content that is only text is a string. */
export type Turn = {
  role: string;
  content: string | Part[];
  /** What the model spent on this turn, where the source says. */
  tokens_in?: number;
  tokens_out?: number;
  duration_ms?: number;
};

/** One attempt at one item. */
export interface Sample {
  item: string;
  /** The leaf subset; an item is identified by subset and id together. */
  subset?: string;
  /** Tells attempts at one item apart; 0 when absent. */
  repeat?: number;
  /**
   * Stands for the question's own content, from before any prompt was applied: equal only for the same question.
   * Absent where the source does not have that.
   */
  question?: string;
  /** Pages show an input or output of type `Turn[]` as a conversation. */
  input?: Json;
  expected?: Json;
  /** The final answer. */
  output?: Json;
  /** What followed the input, where that is more than the answer's text: reasoning, tool calls and their results. */
  turns?: Turn[];
  /** Why a scorer or judge gave its score, whole, by metric id. */
  explanations?: Record<string, string>;
  /** Set when the attempt did not run to its end. Such a sample stays out of every mean. */
  error?: string;
  /** By metric id. Null, NaN and infinite scores are missing. */
  scores: Record<string, number | null>;
  tags?: Record<string, string>;
}

/** What the source says about a metric. A metric with no entry is a project's own, named by its id. */
export interface MetricInfo {
  id: string;
  /** The source's raw name. */
  name: string;
  /** Null for a bare id. */
  framework: string | null;
  variant: string | null;
  kind?: MetricKind | null;
  direction?: Direction | null;
  /** `mean` when absent. */
  aggregation?: string;
  description?: string | null;
}

/** A figure that the source computed itself. It stands as the value, on its own scale. */
export interface ReportedValue {
  metric: string;
  /** Absent for the dataset's own value. */
  subset?: string;
  value: number | null;
  /** The items (not attempts) behind the value, where the source says. */
  n?: number | null;
  /** The standard error that the source states, on the value's scale. */
  stderr?: number | null;
  /** The decimals that the source rounded to, if it rounds. */
  decimals?: number;
  /** The source's usual scale over its per-item scores. It settles only what the figures cannot, such as a value of 0. */
  scale?: 1 | 100;
  /** Why per-item scores may not give this value, such as "BLEU is computed over the whole corpus." */
  caveat?: string;
}

/** A task's results on one dataset. */
export interface RunRecord {
  dataset: string;
  revision?: string | null;
  /** Items in the whole dataset. */
  total?: number | null;
  /** Items that this run set out to do. */
  planned?: number | null;
  /** The run was cut down by a limit or a range, whether or not `total` is known. */
  limited?: boolean;
  /** The prompt template is not the benchmark's own. */
  custom_prompt?: boolean;
  /** Overrides the task's status for this dataset: true if it was scored in full in a task that failed or still runs, false if it was not in one that completed. */
  finished?: boolean;
  /** Settings that change answers; runs with equal settings are one arm. Taken from the snapshot when absent. */
  settings?: JsonObject;
  /** Whatever picks the questions or decides a pass, such as a split or a threshold. Runs that differ here are ranked apart. */
  test?: JsonObject;
  /** Item ids are places in an order that another run need not share, so without a `question` they pair with nothing. */
  unstable_ids?: boolean;
  /** The tag whose values group items that are not independent, where the source names one. */
  cluster?: string | null;
  /** Needed only where subsets nest. `parent` is null directly under the dataset. */
  subsets?: { name: string; parent: string | null }[];
  /** The source's headline metric, else its first listed. */
  primary_metric?: string | null;
  /** A metric that has samples but no entry here takes their mean. */
  reported?: ReportedValue[];
}

export interface JudgeRecord {
  model: string | null;
  rubric?: string | null;
  /** Whether the judge was checked against human ratings; false when absent. */
  validated?: boolean;
  /** The ids of the metrics that hold this judge's scores. */
  metrics: string[];
  /** The datasets that it judged, where that is not all of the task's. */
  datasets?: string[];
  /** From 0 to 1, where the source states it or marks unparsed verdicts. */
  parse_success_rate?: number | null;
  /** The framework's reported value counts unparsed verdicts as wrong. */
  counts_unparsed?: boolean;
}

/** The configuration as recorded. Further keys are kept and shown. */
export interface Snapshot {
  model?: string | null;
  model_revision?: string | null;
  framework_version?: string | null;
  prompt?: Json;
  /** Text is a command line's `a=1,b=2`. */
  engine_args?: JsonObject | string | null;
  [other: string]: Json | undefined;
}

/** Everything about a task but its samples. Secrets may still be in it: ingest redacts them. */
export interface TaskRecord {
  system: string;
  /** Null for a table or a project's own script. */
  framework: string | null;
  /** Names a later scoring of existing outputs; empty or absent for the measurement itself. */
  scoring?: string;
  /** The id of the task whose outputs were scored again. */
  rescore_of?: string | null;
  /** `running` where the source shows no sign of having ended. */
  status: TaskStatus;
  /** Epoch milliseconds, only where the source states them: they are part of the digest. */
  started_at?: number | null;
  finished_at?: number | null;
  /** The training step of the checkpoint, where the source states one. */
  step?: number | null;
  snapshot?: Snapshot;
  runs: RunRecord[];
  metrics?: MetricInfo[];
  judges?: JudgeRecord[];
  /** Sentences for the report's reader, such as why samples are absent. Not part of the digest. */
  notes?: string[];
}
