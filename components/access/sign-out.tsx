import { Button } from '@/components/ui/button';
import { viewer } from '@/lib/http/viewer';
import { logoutHref } from '@/lib/view/links';

export async function SignOut() {
  const { signedIn, name } = await viewer();
  if (!signedIn) return null;
  return (
    <form method="post" action={logoutHref()} className="flex items-center gap-1">
      <span title={name ?? undefined} className="hidden max-w-40 truncate text-muted sm:max-lg:block min-[84rem]:block">
        {name}
      </span>
      <Button type="submit" variant="quiet">
        Sign out
      </Button>
    </form>
  );
}
