import { z } from 'zod';
import { sampleFilter, samplePageQuery } from '@/lib/services/reading/samples/query';
import { taskId as id } from '../query-fields';

export const reportQuery = z.object({ id });
export const reportOnSetQuery = reportQuery.extend({ set: sampleFilter.shape.set });
export const failuresQuery = sampleFilter.extend({ id });
export const samplesQuery = samplePageQuery.extend({ id });
export const sampleQuery = sampleFilter.extend({ id, position: z.coerce.number().int() });
