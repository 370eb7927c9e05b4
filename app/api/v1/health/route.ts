import { route } from '@/lib/http/route';
import { health } from '@/lib/services/upkeep/store/health';

export const GET = route({}, ({ db }) => health(db));
