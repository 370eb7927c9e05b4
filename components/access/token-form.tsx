import { Button } from '@/components/ui/button';
import { Field, Input } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';

export const isTokenFailure = (failed?: string) => failed === '1' || failed === 'often';

/** With no action it posts to this very address, whose fragment (an open sample) then follows the redirect. */
export function TokenForm({ next, failed, isOnlyWay }: { next: string; failed?: string; isOnlyWay?: boolean }) {
  return (
    <form method="post" className="flex flex-col gap-4">
      {isTokenFailure(failed) && (
        <Notice tone="bad">
          This token is wrong or has been revoked.
          {failed === 'often' && ' Many wrong tokens have come from your address. A right one still signs you in.'}
        </Notice>
      )}
      <input type="hidden" name="next" value={next} />
      <Field label="Access token">
        <Input type="password" name="token" autoComplete="current-password" required autoFocus={isOnlyWay} />
      </Field>
      <Button type="submit" variant={isOnlyWay ? 'primary' : 'plain'}>
        Sign in
      </Button>
    </form>
  );
}
