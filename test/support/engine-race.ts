// One race that every JavaScript engine must run alike. Node imports this, and browsers get it bundled.
import { MeshLoader } from '../../src/client/meshes/index.ts';
import { startRace } from '../../src/game/content/index.ts';
import { hashRace, stepRace } from '../../src/game/race/index.ts';
import { buildTrack } from '../../src/game/track/index.ts';

const TICKS_BETWEEN_HASHES = 500;

/** Bots drive all the karts but the last, which takes one of `inputs` in each tick. */
export async function runRace({ plan, inputs }, host) {
  const track = buildTrack(plan.track, await new MeshLoader(new URL(host)).load(plan.track));
  const race = startRace(plan, track);
  const hashes = [];
  for (const input of inputs) {
    stepRace(race, [...new Array(race.karts.length - 1), input], track);
    if (race.tick % TICKS_BETWEEN_HASHES === 0) hashes.push(hashRace(race));
  }
  return { hashes, leaderMetres: Math.max(...race.karts.map(({ progress }) => progress.metres)) };
}
