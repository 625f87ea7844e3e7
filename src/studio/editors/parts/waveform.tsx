import './sound.css';
import type { VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Voice } from '../shell/player.ts';
import { useStudio } from '../shell/project.ts';
import type { ServedFile } from '../shell/requests.ts';

/** Returns the voice that is playing a file, unless a control other than `owner` started it. */
export function useVoice(file: ServedFile | undefined, owner?: object): Voice | undefined {
  const { player } = useStudio();
  const [voice, setVoice] = useState<Voice>();
  useEffect(() => {
    const isOurs = ({ cue }: Voice): boolean => cue.file === file && (cue.owner ?? owner) === owner;
    const update = (): void => setVoice(player.voices.find(isOurs));
    update();
    return player.listen(update);
  }, [file, owner]);
  return voice;
}

/** A bar for each column, from its lowest sample to its highest, in a box from -1 to 1. */
export function barsOf(samples: Float32Array, columns: number): string {
  return Array.from({ length: columns }, (_, column) => {
    const start = Math.floor((column * samples.length) / columns);
    const end = Math.max(start + 1, Math.floor(((column + 1) * samples.length) / columns));
    let [low, high] = [0, 0];
    for (let at = start; at < end; at++) {
      low = Math.min(low, samples[at]);
      high = Math.max(high, samples[at]);
    }
    return `M${column + 0.5} ${(-high - 0.02).toFixed(2)}V${(0.02 - low).toFixed(2)}`;
  }).join('');
}

/** Drawn at true scale, so a quiet sound looks quiet. It fills with colour as `voice` plays. */
export function Waveform(props: {
  samples: Float32Array | undefined;
  columns: number;
  voice: Voice | undefined;
}): VNode {
  const { samples, columns, voice } = props;
  const { player } = useStudio();
  const played = useRef<SVGSVGElement>(null);
  const bars = useMemo(
    () => (samples ? barsOf(samples, columns) : barsOf(new Float32Array(1), columns)),
    [samples, columns],
  );
  useEffect(() => {
    if (!voice) return;
    const { clip, cue, startSeconds } = voice;
    const delaySeconds = startSeconds - player.seconds - (cue.fromShare ?? 0) * clip.seconds;
    const sweep = played.current?.animate(
      { clipPath: ['inset(0 100% 0 0)', 'inset(0 0 0 0)'] },
      { duration: clip.seconds * 1000, delay: delaySeconds * 1000, fill: 'forwards' },
    );
    return () => sweep?.cancel();
  }, [voice]);
  const box = { viewBox: `0 -1 ${columns} 2`, preserveAspectRatio: 'none' };
  return (
    <span class="waveform">
      <svg {...box} aria-hidden="true">
        <path d={bars} />
      </svg>
      <svg {...box} aria-hidden="true" class="played" ref={played}>
        <path d={bars} />
      </svg>
    </span>
  );
}
