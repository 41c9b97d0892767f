export { Fleet, type FleetUnitOptions } from './fleet/fleet.js';
export { packFleet, unpackFleet } from './fleet/pack-fleet.js';
export type { FleetUnit } from './fleet/walker.js';
export type { SendOptions } from './orders/order.js';
export type { PackedUnits } from './orders/saving.js';
export type { UnitStatus as FleetStatus, UnitStatus } from './orders/unit.js';
export {
  type FleetPlan,
  type FleetTask,
  type FoundPlan,
  type NoPlan,
  planFleet,
  type PlanFleetOptions,
} from './plan/plan-fleet.js';
