import { createHash, randomBytes } from 'node:crypto';

export const newSecret = () => randomBytes(32).toString('hex');

/** A secret is 256 random bits, so a fast hash is as safe as a slow one. */
export const hashOf = (secret: string) => createHash('sha256').update(secret).digest('hex');
