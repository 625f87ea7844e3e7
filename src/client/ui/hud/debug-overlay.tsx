import type { VNode } from 'preact';
import { hashRace } from '../../../game/race/index.ts';
import type { DebugFigures, RaceModel } from '../model.ts';

export function DebugOverlay({
  race,
  player,
  room,
  figures,
}: RaceModel & { figures: DebugFigures }): VNode {
  const { location, gravity } = player;
  const lines = [
    `tick    ${race.tick}`,
    `hash    ${hashRace(race)}`,
    `frame   ${figures.frameMilliseconds.toFixed(1)} ms (script ${figures.scriptMilliseconds.toFixed(1)})`,
    `draws   ${figures.drawCalls} (${figures.triangles} triangles)`,
    `mode    ${player.mode} on ${player.surface}`,
    `route   ${location.route} at ${location.metres.toFixed(0)} m, ${location.leftMetres.toFixed(1)} m left`,
    `gravity ${[gravity.x, gravity.y, gravity.z].map((part) => part.toFixed(2)).join(' ')}`,
  ];
  if (room?.figures) {
    const { leadTicks, correctedMetres, desyncs } = room.figures;
    const corrected = Math.max(...correctedMetres).toFixed(2);
    lines.push(`online  ${leadTicks} ticks ahead, ${corrected} m corrected, ${desyncs} desyncs`);
  }
  return (
    <pre class="debug" data-testid="debug">
      {lines.join('\n')}
    </pre>
  );
}
