import { sql } from 'drizzle-orm';
import type { Writer } from '../executor';
import type { RunRow } from '../rows';

export type ArmColumns = Pick<RunRow, 'arm_key' | 'settings' | 'test'>;

export async function writeArmColumns(tx: Writer, runKey: number, arm: ArmColumns): Promise<void> {
  await tx.run(sql`
    update runs set arm_key = ${arm.arm_key}, settings = ${arm.settings}, test = ${arm.test} where key = ${runKey}`);
}
