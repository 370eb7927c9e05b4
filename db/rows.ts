import type * as schema from './sqlite/schema';

export type TaskRow = typeof schema.tasks.$inferSelect;
export type RunRow = typeof schema.runs.$inferSelect;
export type MetricRow = typeof schema.metrics.$inferSelect;
export type MetricSetRow = typeof schema.metricSets.$inferSelect;
export type ItemSetRow = typeof schema.itemSets.$inferSelect;
export type ChunkRow = typeof schema.chunks.$inferSelect;
export type RunMetricRow = typeof schema.runMetrics.$inferSelect;
export type RunColumnRow = typeof schema.runColumns.$inferSelect;
export type RunLayoutRow = typeof schema.runLayouts.$inferSelect;
export type ReviewRow = typeof schema.reviews.$inferSelect;

/** A run's figures on one metric, without its scores. */
/** `subsets` can be large, and is at hand only where the figures were just worked out. */
export type SummaryRow = Omit<RunMetricRow, 'scores' | 'item_scores' | 'subsets'> & { subsets?: string | null };
