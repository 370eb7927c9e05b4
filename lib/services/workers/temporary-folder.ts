import { Problem } from '@/lib/domain/errors';

/** For a failure to write in the temporary folder, which only whoever runs Steelyard can mend. */
export function refuseTemporaryFolder({ code }: NodeJS.ErrnoException): never {
  if (code === 'ENOSPC' || code === 'EDQUOT')
    throw new Problem('storage_full', 'The temporary folder (TMPDIR) has no room for these files.');
  throw new Problem(
    'unavailable',
    `The temporary folder cannot be written (${code}). Start Steelyard with TMPDIR set to a folder that can.`,
  );
}
