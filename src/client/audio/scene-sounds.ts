import type { Cast } from '../../game/content/index.ts';
import type { Timeline, TimelineClip } from '../../kit/cutscene/index.ts';
import { pickVariant, SOUND_EVENTS } from '../../kit/ta/index.ts';
import type { BankPlayer, NamedSound } from './bank-player.ts';
import type { Speaker } from './driver-voices.ts';
import { engineSection } from './kart-loops.ts';
import type { Volumes } from './output.ts';
import type { RaceScene } from './race-audio.ts';

const CAPTION_SECONDS = 1.2;
const SILENT_DECIBELS = -200;

export interface SceneVoices {
  readonly scene: RaceScene;
  readonly speakers: readonly Speaker[];
  readonly cast: Cast;
  readonly volumes: Volumes;
}

interface Found extends NamedSound {
  readonly caption?: { readonly speaker: string; readonly text: string } | undefined;
  readonly isVoice?: boolean;
}

/**
 * Finds the sound for a name in a timeline. The name is `role.engine`, `role.event`, or a section
 * of allsound.tdf, for which the track's variant is tried first and then its theme's.
 */
function find(name: string, player: BankPlayer, voices: SceneVoices): Found | undefined {
  const { scene, speakers, cast } = voices;
  const [role, part] = name.toLowerCase().split('.');
  const kart = Object.hasOwn(cast, role) ? cast[role] : undefined;
  if (kart === undefined || part === undefined) {
    return player.variant(name, scene.track) ?? player.section(name);
  }
  if (part === 'engine') return player.section(engineSection(scene.racers[kart].kart.body));
  const { category, name: speaker } = speakers[kart];
  const event = SOUND_EVENTS.find((known) => known === part);
  const variant = event && pickVariant(category, event);
  if (!category || !variant) return undefined;
  const caption = variant.caption ? { speaker, text: variant.caption } : undefined;
  return { stem: variant.stem, by: category.name, isVoice: true, caption };
}

/**
 * Returns the timeline with stems in place of names, the mix applied, and captions for drivers'
 * lines.
 */
export function resolveSounds(
  timeline: Timeline,
  player: BankPlayer,
  voices: SceneVoices,
): Timeline {
  const { effects, voices: speech } = voices.volumes;
  // Voices are stretched in one mix with the effects, so their own volume is applied here.
  const voiceDecibels = Math.max(SILENT_DECIBELS, 40 * Math.log10(speech / (effects || 1)));
  const subtitles = [...timeline.subtitles];
  const resolve = <Entry extends Timeline['ambience'][number]>(
    entry: Entry,
    found: Found | undefined,
  ): Entry[] => {
    if (!found?.stem) return [];
    const added = player.mixOf(found).gainDecibels + (found.isVoice ? voiceDecibels : 0);
    return [{ ...entry, sound: found.stem, gainDecibels: entry.gainDecibels + added }];
  };
  const resolveClip = (clip: TimelineClip): TimelineClip[] => {
    const found = find(clip.sound, player, voices);
    const frames = CAPTION_SECONDS * timeline.framesPerSecond;
    if (found?.caption) subtitles.push({ frame: clip.frame, frames, ...found.caption });
    return resolve({ ...clip, speed: clip.speed * (found ? player.mixOf(found).pitch : 1) }, found);
  };
  return {
    ...timeline,
    clips: timeline.clips.flatMap(resolveClip),
    ambience: timeline.ambience.flatMap((bed) => resolve(bed, find(bed.sound, player, voices))),
    subtitles,
  };
}
