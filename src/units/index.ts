export { Fleet, type FleetUnit } from './fleet/fleet.js';
export type { FleetStatus } from './fleet/member.js';
export {
  type FleetPlan,
  type FleetTask,
  type FoundPlan,
  type NoPlan,
  planFleet,
  type PlanFleetOptions,
} from './plan/plan-fleet.js';
