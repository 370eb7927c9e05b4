import { Button } from '@/components/ui/button';
import { viewer } from '@/lib/http/viewer';
import { logoutHref } from '@/lib/view/links';

export async function SignOut() {
  if (!(await viewer()).signedIn) return null;
  return (
    <form method="post" action={logoutHref()}>
      <Button type="submit" variant="quiet">
        Sign out
      </Button>
    </form>
  );
}
