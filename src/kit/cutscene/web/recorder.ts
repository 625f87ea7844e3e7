import { download } from '../../../base/files/web/index.ts';

/** The first of these that the browser can write is used. */
const VIDEO_TYPES = ['video/webm', 'video/mp4'];

export function canRecord(): boolean {
  return typeof MediaRecorder === 'function' && VIDEO_TYPES.some(MediaRecorder.isTypeSupported);
}

/** Records a canvas and a sound. The function that it returns stops, and saves under a name. */
export function record(
  canvas: HTMLCanvasElement,
  sound: AudioNode | undefined,
): (name: string) => void {
  const stream = canvas.captureStream();
  // A recorder waits for every track, so a stopped context would leave it with no picture either.
  const isSounding = sound?.context.state === 'running';
  const tap = isSounding
    ? (sound.context as AudioContext).createMediaStreamDestination()
    : undefined;
  if (tap) {
    sound?.connect(tap);
    stream.addTrack(tap.stream.getAudioTracks()[0]);
  }
  const mimeType = VIDEO_TYPES.find(MediaRecorder.isTypeSupported) as string;
  const recorder = new MediaRecorder(stream, { mimeType });
  recorder.start();

  return (name) => {
    recorder.ondataavailable = ({ data }): void =>
      download(`${name}.${mimeType.split('/')[1]}`, data);
    recorder.stop();
    if (tap) sound?.disconnect(tap);
    for (const track of stream.getTracks()) track.stop();
  };
}
