import { z } from 'zod';
import { type Action, DRIVING_ACTIONS, type DrivingAction } from './device.ts';

export type Bindings<Control> = Readonly<Record<Action, readonly Control[]>>;

/**
 * Keys are bound by position, so WASD is the same four keys on AZERTY or with a Cyrillic layout.
 */
export const USUAL_KEYS: Bindings<string> = {
  accelerate: ['ArrowUp', 'KeyW'],
  brake: ['ArrowDown', 'KeyS'],
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  drift: ['Space', 'ShiftLeft', 'ShiftRight'],
  item: ['KeyE', 'KeyX'],
  lookBack: ['KeyC'],
  rescue: ['KeyR'],
  pause: ['Escape', 'KeyP'],
  skip: ['Enter', 'NumpadEnter'],
  mute: ['KeyM'],
  debug: ['Backquote', 'F3'],
};

/** The bindings for two people who share one keyboard. */
export const KEYBOARD_HALVES: Readonly<Record<'left' | 'right', Bindings<string>>> = {
  left: {
    ...USUAL_KEYS,
    accelerate: ['KeyW'],
    brake: ['KeyS'],
    left: ['KeyA'],
    right: ['KeyD'],
    drift: ['Space', 'ShiftLeft'],
  },
  right: {
    ...USUAL_KEYS,
    accelerate: ['ArrowUp'],
    brake: ['ArrowDown'],
    left: ['ArrowLeft'],
    right: ['ArrowRight'],
    drift: ['Period', 'ShiftRight', 'Numpad0'],
    item: ['Comma', 'Numpad1'],
    lookBack: ['KeyK'],
    rescue: ['KeyL'],
  },
};

/** Buttons are given by their numbers in the standard gamepad layout. */
export const USUAL_BUTTONS: Bindings<number> = {
  accelerate: [0, 7],
  brake: [1, 6],
  left: [14],
  right: [15],
  drift: [5, 2],
  item: [4],
  lookBack: [3],
  rescue: [8],
  pause: [9],
  skip: [0],
  mute: [],
  debug: [],
};

const changes = <Control>(
  control: z.ZodType<Control>,
): z.ZodDefault<z.ZodType<Partial<Record<DrivingAction, Control[]>>>> =>
  z.partialRecord(z.enum(DRIVING_ACTIONS), z.array(control).min(1).max(4)).default({});

export const controlSettingsSchema = z.strictObject({
  /** Only the bindings that differ from the defaults are stored. */
  keys: changes(z.string().regex(/^\w{1,40}$/)),
  buttons: changes(z.int().min(0).max(63)),
  deadZone: z.number().min(0).max(0.5).default(0.15),
  rumble: z.boolean().default(true),
  autoAccelerate: z.enum(['touch', 'always', 'never']).default('touch'),
  /** The side of the screen that the touch stick is on. */
  stickSide: z.enum(['left', 'right']).default('left'),
});

export type ControlSettings = z.output<typeof controlSettingsSchema>;

/** Whether a control may not be bound to driving, because it is needed to pause, skip or debug. */
export function isReserved<Control>(usual: Bindings<Control>, control: Control): boolean {
  const isDriving = DRIVING_ACTIONS.some((action) => usual[action].includes(control));
  const kept = [usual.pause[0], usual.skip[0], ...usual.debug];
  return !isDriving && kept.includes(control);
}

/**
 * Binds `control` to `action`, in place of its first control. If that leaves another action with no
 * control, that action gets the replaced one.
 */
export function rebind<Control>(
  bindings: Bindings<Control>,
  action: DrivingAction,
  control: Control,
): Partial<Record<DrivingAction, Control[]>> {
  const [replaced, ...others] = bindings[action];
  const entries = DRIVING_ACTIONS.map((each) => {
    const rest = (each === action ? others : bindings[each]).filter((old) => old !== control);
    if (each === action) return [each, [control, ...rest]];
    return [each, rest.length > 0 ? rest : [replaced]];
  });
  return Object.fromEntries(entries);
}

/** Returns a control's actions. One that is bound to driving no longer mutes or pauses. */
export function actionsOf<Control>(bindings: Bindings<Control>, control: Control): Action[] {
  const all = (Object.keys(bindings) as Action[]).filter((action) =>
    bindings[action].includes(control),
  );
  const isDriving = all.some((action) => DRIVING_ACTIONS.includes(action as DrivingAction));
  return isDriving ? all.filter((action) => action !== 'mute' && action !== 'pause') : all;
}
