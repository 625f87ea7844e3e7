export { planRepairs } from './plan.ts';
export type { FileChange, RepairNote, RepairPlan } from './repair.ts';
