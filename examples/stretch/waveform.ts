const COLUMNS = 400;

/** The loudest sample in each column, where the loudest of all is 1. */
export function peaksOf(sound: AudioBuffer): Float32Array {
  const peaks = new Float32Array(COLUMNS);
  for (let channel = 0; channel < sound.numberOfChannels; channel++) {
    const samples = sound.getChannelData(channel);
    for (let frame = 0; frame < samples.length; frame++) {
      const column = Math.floor((frame * COLUMNS) / samples.length);
      peaks[column] = Math.max(peaks[column], Math.abs(samples[frame]));
    }
  }
  const loudest = Math.max(...peaks) || 1;
  return peaks.map((peak) => peak / loudest);
}

export function drawWaveform(canvas: HTMLCanvasElement, peaks: Float32Array, share: number): void {
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  const { width, height } = canvas;
  pen.clearRect(0, 0, width, height);
  for (const [column, peak] of peaks.entries()) {
    const tall = Math.max(2, 0.86 * height * peak);
    pen.fillStyle = column < share * COLUMNS ? '#ffd23f' : '#5f6cc9';
    pen.fillRect((column * width) / COLUMNS, (height - tall) / 2, (0.75 * width) / COLUMNS, tall);
  }
  pen.fillStyle = '#fff';
  pen.fillRect(share * width - 1.5, 0, 3, height);
}
