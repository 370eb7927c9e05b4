import pLimit from 'p-limit';
import { piecePacker } from '@/lib/services/writing/import/pack-piece';
import { serveJobs } from '../worker';

const [inTurn, pack] = [pLimit(1), piecePacker()];

serveJobs<object>((job) => inTurn(pack, job));
