import type { VNode } from 'preact';
import { Warning } from '../parts/notice.tsx';
import { jsonFiles } from '../workspace/json-files.ts';
import { useWorkspace } from '../workspace/use-workspace.ts';

/** Themes are edited as text, so this is where a maker learns why one is not on offer. */
export function ThemeFaults(): VNode {
  const faulty = jsonFiles(useWorkspace(), 'theme').filter(({ fault }) => fault);
  return (
    <>
      {faulty.map(({ path, fault }) => (
        <Warning key={path}>{`The theme in ${path} is left out: ${fault}.`}</Warning>
      ))}
    </>
  );
}
