/** What a source records about an evaluation. Importers and the push API both produce these shapes. */
import type { z } from 'zod';
import type { judgeRecord, metricInfo, reportedValue, runRecord, snapshot, taskRecord } from './record-schema';
import type { part, sample, turn } from './sample-schema';

export type Json = string | number | boolean | null | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export const DIRECTIONS = ['higher', 'lower', 'neutral'] as const;
export type Direction = (typeof DIRECTIONS)[number];

export const METRIC_KINDS = ['rule', 'overlap', 'llm_judge'] as const;
export type MetricKind = (typeof METRIC_KINDS)[number];

export const FINAL_STATUSES = ['completed', 'failed', 'cancelled'] as const;
export type FinalStatus = (typeof FINAL_STATUSES)[number];
export type TaskStatus = 'running' | FinalStatus;

export type Part = z.infer<typeof part>;
/** One message of a conversation. Content that is only text is a string. */
export type Turn = z.infer<typeof turn>;
/** One attempt at one item. */
export type Sample = z.infer<typeof sample>;

export type MetricInfo = z.infer<typeof metricInfo>;
export type ReportedValue = z.infer<typeof reportedValue>;
export type RunRecord = z.infer<typeof runRecord>;
export type JudgeRecord = z.infer<typeof judgeRecord>;
export type Snapshot = z.infer<typeof snapshot>;
export type TaskRecord = z.infer<typeof taskRecord>;
