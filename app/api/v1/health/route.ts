import { z } from 'zod';
import { route } from '@/lib/http/route';
import { health } from '@/lib/services/upkeep/store/health';

export const GET = route(
  { summary: 'Say whether the server can reach its store', answer: z.object({ status: z.literal('ok') }), open: true },
  ({ db }) => health(db),
);
