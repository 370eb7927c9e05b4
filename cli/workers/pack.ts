import { piecePacker } from '@/lib/services/writing/import/pack-piece';
import { serveJobs } from '../worker';

serveJobs(piecePacker());
