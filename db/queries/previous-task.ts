export { readPreviousTask } from './task-list';
