import type { Question } from '@/lib/services/answers/questions';

/** The server and the pages are separate bundles, so the server leaves this on the process. */
export const served = globalThis as { steelyardAnswer?: (question: Question) => Promise<Buffer> };
