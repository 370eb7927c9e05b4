import { createCipheriv, createDecipheriv, createHash, randomBytes } from 'node:crypto';

export const newSecret = () => randomBytes(32).toString('hex');

/** A secret is 256 random bits, so a fast hash is as safe as a slow one. */
export const hashOf = (secret: string) => createHash('sha256').update(secret).digest('hex');

/** Not the secret's own hash, which the store holds. */
const keyOf = (secret: string) => Buffer.from(hashOf(`seal ${secret}`), 'hex');

/** Encrypts a value, so that the store can keep what only the secret's holder can read. */
export function seal(secret: string, value: object): string {
  const iv = randomBytes(12);
  const cipher = createCipheriv('aes-256-gcm', keyOf(secret), iv);
  const body = Buffer.concat([cipher.update(JSON.stringify(value)), cipher.final()]);
  return [iv, cipher.getAuthTag(), body].map((part) => part.toString('base64')).join('.');
}

export function unseal<Value>(secret: string, sealed: string): Value {
  const [iv, tag, body] = sealed.split('.').map((part) => Buffer.from(part, 'base64'));
  const cipher = createDecipheriv('aes-256-gcm', keyOf(secret), iv!).setAuthTag(tag!);
  return JSON.parse(Buffer.concat([cipher.update(body!), cipher.final()]).toString());
}
