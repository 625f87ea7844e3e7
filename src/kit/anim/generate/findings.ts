// What the generator says, in the same words for clips and for bones.
import { nearestNames, quoteAll } from '../nearest.ts';
import type { Finding } from './model.ts';

const MOST_CANDIDATES = 8;

export type Subject = { readonly slot: string } | { readonly bone: string };

const labelOf = (subject: Subject): string =>
  'slot' in subject ? `slot "${subject.slot}"` : `bone "${subject.bone}"`;
const kindOf = (subject: Subject): string => ('slot' in subject ? 'clip' : 'node');

function nearestOf(subject: Subject, candidates: readonly string[]): string {
  if (candidates.length > 0) return `nearest: ${quoteAll(candidates)}`;
  return `the model has no ${kindOf(subject)}s to choose from`;
}

export function missing(
  subject: Subject,
  isRequired: boolean,
  aliases: readonly string[],
  names: readonly string[],
): Finding {
  const candidates = nearestNames(aliases, names);
  const message = `no ${kindOf(subject)} fits ${labelOf(subject)}; ${nearestOf(subject, candidates)}`;
  const severity = isRequired ? 'error' : 'note';
  return { severity, kind: 'missing', ...subject, message, candidates };
}

export function ambiguous(subject: Subject, isError: boolean, tied: readonly string[]): Finding {
  const candidates = [...new Set(tied)].slice(0, MOST_CANDIDATES);
  const message =
    candidates.length > 1
      ? `${labelOf(subject)} could be any of ${quoteAll(candidates)}; choose one in a map`
      : `${labelOf(subject)} fits several ${kindOf(subject)}s called ${quoteAll(candidates)}; rename all but one`;
  const severity = isError ? 'error' : 'note';
  return { severity, kind: 'ambiguous', ...subject, message, candidates };
}

export function standIn(slot: string, clip: string): Finding {
  const message = `slot "${slot}" has no clip of its own, so ${quoteAll([clip])} stands in`;
  return { severity: 'note', kind: 'stand-in', slot, message, candidates: [clip] };
}

export function wrongOverride(subject: Subject, wanted: string, names: readonly string[]): Finding {
  const candidates = nearestNames([wanted], names);
  const message = `${labelOf(subject)} is mapped to ${quoteAll([wanted])}, which the model lacks; ${nearestOf(subject, candidates)}`;
  return { severity: 'error', kind: 'override', ...subject, message, candidates };
}

export function clearedRequirement(subject: Subject): Finding {
  const message = `${labelOf(subject)} is required, but is mapped to null; name a ${kindOf(subject)}`;
  return { severity: 'error', kind: 'override', ...subject, message, candidates: [] };
}

export function unusedOverride(subject: Subject): Finding {
  const message = `the template has no ${labelOf(subject)}; its override is kept, but does nothing`;
  return { severity: 'note', kind: 'override', ...subject, message, candidates: [] };
}
