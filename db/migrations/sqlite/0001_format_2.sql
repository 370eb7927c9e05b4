CREATE TABLE `old_readings` (
	`task_key` integer PRIMARY KEY NOT NULL,
	`reread_as` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `tasks_by_successor` ON `tasks` (`superseded_by`);