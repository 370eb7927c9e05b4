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
CREATE TABLE "run_columns" (
	"run_key" bigint NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"labels" text COLLATE "C" NOT NULL,
	"packed" "bytea" NOT NULL,
	CONSTRAINT "run_columns_run_key_name_pk" PRIMARY KEY("run_key","name")
);
--> statement-breakpoint
CREATE TABLE "saved_sets" (
	"name" text COLLATE "C" PRIMARY KEY NOT NULL,
	"created_at" bigint NOT NULL,
	"summary" text COLLATE "C" NOT NULL,
	"items" "bytea" NOT NULL
);
--> statement-breakpoint
ALTER TABLE "chunks" ADD COLUMN "answers" "bytea";--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "test" text COLLATE "C";--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "broken" text COLLATE "C";--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "cost_estimated" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "tasks" ADD COLUMN "recorded_system" text COLLATE "C";--> statement-breakpoint
CREATE INDEX "tasks_by_successor" ON "tasks" USING btree ("superseded_by");