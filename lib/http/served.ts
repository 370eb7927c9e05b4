import type { Question } from '@/lib/services/answers/questions';
import type { Change } from '@/lib/services/changes/changes';
import type { Size } from '@/lib/services/writing/steps/size';

/** The server and the pages are separate bundles, so the server leaves these on the process. */
export const served = globalThis as {
  steelyardAnswer?: (question: Question) => Promise<Buffer>;
  steelyardChange?: (change: Change, size: Size) => Promise<unknown>;
};
