import { Badge } from '@/components/ui/badge';
import type { Role } from '@/lib/services/views/catalogue/catalogue';

export function RoleBadge({ value }: { value: Role }) {
  if (value === 'describes') return <span className="text-muted">{value}</span>;
  return <Badge tone={value === 'decides' ? 'accent' : 'neutral'}>{value}</Badge>;
}
