import { messageOf } from '@/lib/domain/errors';

const ADVICE: [RegExp, string][] = [
  [
    /certificate/i,
    "Here sslmode=require checks the server's certificate and name, as verify-full does. Name the authority that signed it by adding sslrootcert=/path/ca.pem to the URL.",
  ],
  [/^ENOENT/, 'sslrootcert, sslcert and sslkey in the URL must each be the full path of a file.'],
  [/no encryption|SSL (off|required)/, 'If the server wants TLS, add sslmode=verify-full to the URL.'],
  [/does not support SSL/, 'Turn TLS on in the server, or take sslmode out of the URL to connect without it.'],
  [
    /unsupported startup parameter.*options/,
    'PgBouncer passes no options on. Choose the schema with ALTER ROLE NAME SET search_path = SCHEMA.',
  ],
];

/** What to change in the URL, for a failure to connect that comes from it. Empty for any other. */
export function adviceOn(error: unknown): string {
  const advice = ADVICE.find(([cause]) => cause.test(messageOf(error)))?.[1];
  return advice ? ` ${advice}` : '';
}
