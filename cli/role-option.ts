import { Option } from 'commander';
import { ROLES } from '@/lib/domain/roles';

export const roleOption = () =>
  new Option('--role <role>', 'what is allowed; review adds marks and notes to reading').choices(ROLES).default('read');
