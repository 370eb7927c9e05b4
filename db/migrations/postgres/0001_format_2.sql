CREATE TABLE "access_rules" (
	"kind" text COLLATE "C" NOT NULL,
	"value" text COLLATE "C" NOT NULL,
	"role" text COLLATE "C" NOT NULL,
	CONSTRAINT "access_rules_kind_value_pk" PRIMARY KEY("kind","value")
);
--> statement-breakpoint
CREATE TABLE "audit_entries" (
	"key" bigint PRIMARY KEY NOT NULL,
	"done_at" bigint NOT NULL,
	"author" text COLLATE "C" NOT NULL,
	"via" text COLLATE "C" NOT NULL,
	"action" text COLLATE "C" NOT NULL,
	"kind" text COLLATE "C" NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"detail" text COLLATE "C"
);
--> statement-breakpoint
CREATE TABLE "chunk_grams" (
	"run_key" bigint NOT NULL,
	"position" bigint NOT NULL,
	"filters" "bytea" NOT NULL,
	CONSTRAINT "chunk_grams_run_key_position_pk" PRIMARY KEY("run_key","position")
);
--> statement-breakpoint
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
CREATE TABLE "reviews" (
	"task_key" bigint NOT NULL,
	"id" bigint NOT NULL,
	"dataset" text COLLATE "C" NOT NULL,
	"subset" text COLLATE "C",
	"item" text COLLATE "C" NOT NULL,
	"repeat" bigint NOT NULL,
	"position" bigint,
	"content" text COLLATE "C" NOT NULL,
	"metric" text COLLATE "C",
	"verdict" text COLLATE "C",
	"score" double precision,
	"note" text COLLATE "C",
	"blind" bigint NOT NULL,
	"author" text COLLATE "C" NOT NULL,
	"created_at" bigint NOT NULL,
	CONSTRAINT "reviews_task_key_id_pk" PRIMARY KEY("task_key","id")
);
--> statement-breakpoint
CREATE TABLE "revisions" (
	"scope" text COLLATE "C" NOT NULL,
	"lane" bigint NOT NULL,
	"revision" bigint NOT NULL,
	CONSTRAINT "revisions_scope_lane_pk" PRIMARY KEY("scope","lane")
);
--> statement-breakpoint
CREATE TABLE "run_columns" (
	"run_key" bigint NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"labels" text COLLATE "C" NOT NULL,
	"tally" text COLLATE "C",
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
CREATE TABLE "sign_ins" (
	"hash" text COLLATE "C" PRIMARY KEY NOT NULL,
	"provider" text COLLATE "C" NOT NULL,
	"person" text COLLATE "C" NOT NULL,
	"role" text COLLATE "C" NOT NULL,
	"sealed" text COLLATE "C" NOT NULL,
	"confirmed_at" bigint NOT NULL,
	"due_at" bigint NOT NULL,
	"asking_until" bigint NOT NULL,
	"expires_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "task_holds" (
	"task_key" bigint PRIMARY KEY NOT NULL,
	"lapses_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "task_parts" (
	"task_key" bigint NOT NULL,
	"source_key" text COLLATE "C" NOT NULL,
	CONSTRAINT "task_parts_task_key_source_key_pk" PRIMARY KEY("task_key","source_key")
);
--> statement-breakpoint
ALTER TABLE "chunks" ADD COLUMN "answers" "bytea";--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "test" text COLLATE "C";--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "broken" text COLLATE "C";--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "cost_estimated" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "tasks" ADD COLUMN "recorded_system" text COLLATE "C";--> statement-breakpoint
CREATE INDEX "audit_entries_by_subject" ON "audit_entries" USING btree ("kind","id","key");--> statement-breakpoint
CREATE INDEX "reviews_by_sample" ON "reviews" USING btree ("task_key","dataset","position");--> statement-breakpoint
CREATE INDEX "reviews_by_verdict" ON "reviews" USING btree ("dataset","verdict","task_key");--> statement-breakpoint
CREATE INDEX "task_parts_by_source" ON "task_parts" USING btree ("source_key");--> statement-breakpoint
CREATE INDEX "tasks_by_successor" ON "tasks" USING btree ("superseded_by");