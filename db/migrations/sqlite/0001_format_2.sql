CREATE TABLE `access_rules` (
	`kind` text NOT NULL,
	`value` text NOT NULL,
	`role` text NOT NULL,
	PRIMARY KEY(`kind`, `value`)
);
--> statement-breakpoint
CREATE TABLE `audit_entries` (
	`key` integer PRIMARY KEY NOT NULL,
	`done_at` integer NOT NULL,
	`author` text NOT NULL,
	`via` text NOT NULL,
	`action` text NOT NULL,
	`kind` text NOT NULL,
	`id` text NOT NULL,
	`detail` text
);
--> statement-breakpoint
CREATE INDEX `audit_entries_by_subject` ON `audit_entries` (`kind`,`id`,`key`);--> statement-breakpoint
CREATE TABLE `chunk_grams` (
	`run_key` integer NOT NULL,
	`position` integer NOT NULL,
	`filters` blob NOT NULL,
	PRIMARY KEY(`run_key`, `position`)
);
--> statement-breakpoint
CREATE TABLE `growing_tasks` (
	`task_key` integer PRIMARY KEY NOT NULL,
	`may_grow_until` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `old_readings` (
	`task_key` integer PRIMARY KEY NOT NULL,
	`reread_as` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `reviews` (
	`task_key` integer NOT NULL,
	`id` integer NOT NULL,
	`dataset` text NOT NULL,
	`subset` text,
	`item` text NOT NULL,
	`repeat` integer NOT NULL,
	`position` integer,
	`content` text NOT NULL,
	`metric` text,
	`verdict` text,
	`score` real,
	`note` text,
	`blind` integer NOT NULL,
	`author` text NOT NULL,
	`created_at` integer NOT NULL,
	PRIMARY KEY(`task_key`, `id`)
);
--> statement-breakpoint
CREATE INDEX `reviews_by_sample` ON `reviews` (`task_key`,`dataset`,`position`);--> statement-breakpoint
CREATE INDEX `reviews_by_verdict` ON `reviews` (`dataset`,`verdict`,`task_key`);--> statement-breakpoint
CREATE TABLE `revisions` (
	`scope` text NOT NULL,
	`lane` integer NOT NULL,
	`revision` integer NOT NULL,
	PRIMARY KEY(`scope`, `lane`)
);
--> statement-breakpoint
CREATE TABLE `run_columns` (
	`run_key` integer NOT NULL,
	`name` text NOT NULL,
	`labels` text NOT NULL,
	`tally` text,
	`packed` blob NOT NULL,
	PRIMARY KEY(`run_key`, `name`)
);
--> statement-breakpoint
CREATE TABLE `saved_sets` (
	`name` text PRIMARY KEY NOT NULL,
	`created_at` integer NOT NULL,
	`summary` text NOT NULL,
	`items` blob NOT NULL
);
--> statement-breakpoint
CREATE TABLE `sign_ins` (
	`hash` text PRIMARY KEY NOT NULL,
	`provider` text NOT NULL,
	`person` text NOT NULL,
	`role` text NOT NULL,
	`sealed` text NOT NULL,
	`confirmed_at` integer NOT NULL,
	`due_at` integer NOT NULL,
	`asking_until` integer NOT NULL,
	`expires_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `task_holds` (
	`task_key` integer PRIMARY KEY NOT NULL,
	`lapses_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `task_parts` (
	`task_key` integer NOT NULL,
	`source_key` text NOT NULL,
	PRIMARY KEY(`task_key`, `source_key`)
);
--> statement-breakpoint
CREATE INDEX `task_parts_by_source` ON `task_parts` (`source_key`);--> statement-breakpoint
ALTER TABLE `chunks` ADD `answers` blob;--> statement-breakpoint
ALTER TABLE `runs` ADD `test` text;--> statement-breakpoint
ALTER TABLE `runs` ADD `broken` text;--> statement-breakpoint
ALTER TABLE `runs` ADD `cost_estimated` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `tasks` ADD `recorded_system` text;--> statement-breakpoint
CREATE INDEX `tasks_by_successor` ON `tasks` (`superseded_by`);