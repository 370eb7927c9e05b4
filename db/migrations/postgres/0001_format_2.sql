CREATE TABLE "growing_tasks" (
	"task_key" bigint PRIMARY KEY NOT NULL,
	"may_grow_until" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "old_readings" (
	"task_key" bigint PRIMARY KEY NOT NULL,
	"reread_as" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "test" text COLLATE "C";--> statement-breakpoint
CREATE INDEX "tasks_by_successor" ON "tasks" USING btree ("superseded_by");