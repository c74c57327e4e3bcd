// Plays the game's sounds. src/game/sound/web_audio.rs calls this.

const sounds = new Map();
let context;
/** The music that is wanted, and once it plays, its nodes. */
let music = {};

// A browser keeps a page silent until it has been clicked or typed in.
for (const type of ["pointerdown", "pointerup", "keydown"]) {
  addEventListener(type, begin, { capture: true });
}

function begin() {
  if (navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume();
  setMusic(music.name, music.volume);
}

export const lacks = (name) => !sounds.has(name);

export function keep(name, samples, sampleRate) {
  const buffer = new AudioBuffer({ length: Math.max(samples.length, 1), sampleRate });
  buffer.getChannelData(0).set(samples);
  sounds.set(name, buffer);
}

function start(name, options, volume) {
  const source = new AudioBufferSourceNode(context, { buffer: sounds.get(name), ...options });
  const loudness = new GainNode(context, { gain: volume });
  source.connect(loudness).connect(context.destination);
  source.start();
  return { source, loudness };
}

export function play(name, pitch, volume) {
  // Notes that could not be heard would otherwise all come at once later.
  if (context?.state === "running") start(name, { playbackRate: pitch }, volume);
}

export function setMusic(name, volume) {
  if (name !== music.name) {
    music.source?.stop();
    music = { name };
  }
  music.volume = volume;
  if (name === undefined || !context) return;
  if (!music.source) Object.assign(music, start(name, { loop: true }, 0));
  music.loudness.gain.setTargetAtTime(volume, context.currentTime, 0.4);
}
