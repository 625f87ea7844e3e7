export { Moderation } from './moderation.ts';
export { type NewReport, type Report, Reports } from './reports.ts';
