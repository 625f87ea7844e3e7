import './records.css';
import type { VNode } from 'preact';
import { t } from '../words.ts';
import type { RunMark } from './model.ts';

export const formatMarks = (marks: readonly RunMark[]): string =>
  marks.map((mark) => t(`records:mark.${mark}`)).join(' · ');

export function RunMarks({ marks }: { marks: readonly RunMark[] }): VNode | null {
  if (marks.length === 0) return null;
  return (
    <span class="run-marks" data-testid="run-marks">
      {formatMarks(marks)}
    </span>
  );
}
