import { InputError } from '../../text/index.ts';
import { project } from './geography.ts';
import { gapBetween, lineMetres } from './line.ts';
import { checkPointCount, plural, type SourceLine, type SourcePoint } from './source.ts';

const MAX_PIECES = 2000;
/** Ends this near are meant to meet. */
const TOUCHING_METRES = 30;
/** A piece is joined across a gap of up to this share of the length that it adds. */
const BRIDGED_SHARE = 0.5;
const PIT_LANE = /\bpit(s|\b|[ _-]?lane)/i;

/** One line of a map file, in degrees. */
export interface Piece {
  readonly name?: string | undefined;
  readonly points: readonly SourcePoint[];
}

interface Measured extends Piece {
  readonly metres: number;
  /** In metres. */
  readonly first: SourcePoint;
  readonly last: SourcePoint;
}

function measure(pieces: readonly Piece[]): Measured[] {
  const projected = project(pieces.flatMap((piece) => piece.points));
  let end = 0;
  return pieces.map((piece) => {
    end += piece.points.length;
    const line = projected.slice(end - piece.points.length, end);
    return { ...piece, metres: lineMetres(line), first: line[0], last: line[line.length - 1] };
  });
}

function reversed(piece: Measured): Measured {
  return { ...piece, points: piece.points.toReversed(), first: piece.last, last: piece.first };
}

/** Grows a chain from the longest piece, by the nearest end each time, until it closes. */
function chainOf(pieces: readonly Measured[]): Measured[] {
  const longest = pieces.reduce((best, piece) => (piece.metres > best.metres ? piece : best));
  const chain = [longest];
  const unused = new Set(pieces.filter((piece) => piece !== longest));
  let firstInFile = { rank: pieces.indexOf(longest), link: 0 };
  for (;;) {
    const end = chain[chain.length - 1].last;
    const closingMetres = gapBetween(end, longest.first);
    let best: { piece: Measured; gap: number; isBackwards: boolean } | undefined;
    for (const piece of unused) {
      const [ahead, behind] = [gapBetween(end, piece.first), gapBetween(end, piece.last)];
      const gap = Math.min(ahead, behind);
      if (gap > TOUCHING_METRES + piece.metres * BRIDGED_SHARE || gap >= closingMetres) continue;
      if (!best || gap < best.gap) best = { piece, gap, isBackwards: behind < ahead };
    }
    if (!best) break;
    unused.delete(best.piece);
    const rank = pieces.indexOf(best.piece);
    if (rank < firstInFile.rank) firstInFile = { rank, link: chain.length };
    chain.push(best.isBackwards ? reversed(best.piece) : best.piece);
  }
  return [...chain.slice(firstInFile.link), ...chain.slice(0, firstInFile.link)];
}

/** The circuit among a file's lines: the numbered one, or else the longest and all that join it. */
export function joinPieces(
  found: readonly Piece[],
  wanted: number | undefined,
): SourceLine & { notes: string[] } {
  checkPointCount(found.reduce((sum, piece) => sum + piece.points.length, 0));
  const pieces = found.filter((piece) => piece.points.length > 1);
  if (pieces.length === 0) throw new InputError('the file holds no line; draw or record the lap');
  if (pieces.length > MAX_PIECES) {
    throw new InputError(`the file has over ${MAX_PIECES} lines; keep only those of the circuit`);
  }
  if (wanted !== undefined && wanted > pieces.length) {
    throw new InputError(`the file has ${plural(pieces.length, 'line')}; give a lower --line`);
  }
  const roads = pieces.filter((piece) => !PIT_LANE.test(piece.name ?? ''));
  const candidates = roads.length > 0 ? roads : pieces;
  const chain = wanted === undefined ? chainOf(measure(candidates)) : [pieces[wanted - 1]];
  const notes = [];
  if (chain.length > 1) notes.push(`Joined ${chain.length} lines end to end.`);
  if (wanted === undefined && chain.length < pieces.length) {
    notes.push(
      `Left out ${pieces.length - chain.length} of the file's ${pieces.length} lines; ` +
        '--line picks one by its number.',
    );
  }
  const points = chain.flatMap((piece) => piece.points);
  return { name: chain[0].name, points, notes };
}
