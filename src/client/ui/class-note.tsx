import type { VNode } from 'preact';
import type { ClassChoice } from '../../game/content/index.ts';
import { formatClass } from './format.ts';

/** Names a race's class and mirror, unless they are the usual ones. */
export function ClassNote(raced: ClassChoice): VNode | null {
  const words = formatClass(raced);
  return words ? <small data-testid="class">{words}</small> : null;
}
