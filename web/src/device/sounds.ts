// Every sound is made here from oscillators and noise, so there is nothing to download.

import { ActionKind } from "../gen/kozel/v1/round_pb";

export type Cue = "slap" | "knock" | "draw" | "fish" | "goats" | "turn";

export function cueOf(kind: ActionKind | undefined): Cue {
  return kind === ActionKind.LAY ? "slap" : kind === ActionKind.DRAW ? "draw" : "knock";
}

type Voice = (audio: BaseAudioContext, at: number) => void;

function envelope(audio: BaseAudioContext, at: number, seconds: number, loudness: number): AudioNode {
  const node = audio.createGain();
  node.gain.setValueAtTime(0, at);
  node.gain.linearRampToValueAtTime(loudness, at + 0.003);
  node.gain.exponentialRampToValueAtTime(0.001, at + seconds);
  node.connect(audio.destination);
  return node;
}

function tone(from: number, to: number, seconds: number, loudness: number): Voice {
  return (audio, at) => {
    const source = audio.createOscillator();
    source.frequency.setValueAtTime(from, at);
    source.frequency.exponentialRampToValueAtTime(to, at + seconds);
    source.connect(envelope(audio, at, seconds, loudness));
    source.start(at);
    source.stop(at + seconds);
  };
}

function bandPass(audio: BaseAudioContext, hertz: number): AudioNode {
  return new BiquadFilterNode(audio, { type: "bandpass", frequency: hertz, Q: 1.5 });
}

function noise(hertz: number, seconds: number, loudness: number): Voice {
  return (audio, at) => {
    const buffer = audio.createBuffer(1, audio.sampleRate * seconds, audio.sampleRate);
    buffer.copyToChannel(
      Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
      0,
    );
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(bandPass(audio, hertz)).connect(envelope(audio, at, seconds, loudness));
    source.start(at);
  };
}

/** A goat's bleat: a sawtooth with vibrato, through a band-pass filter. */
const bleat: Voice = (audio, at) => {
  const carrier = new OscillatorNode(audio, { type: "sawtooth", frequency: 330 });
  const vibrato = new OscillatorNode(audio, { frequency: 13 });
  carrier.frequency.linearRampToValueAtTime(290, at + 0.9);
  vibrato.connect(new GainNode(audio, { gain: 28 })).connect(carrier.frequency);
  carrier.connect(bandPass(audio, 1700)).connect(envelope(audio, at, 1.4, 0.7));
  for (const source of [carrier, vibrato]) {
    source.start(at);
    source.stop(at + 1.4);
  }
};

/** Each voice with its start, in seconds. A phone's speaker has nothing much below 300 Hz. */
const SOUNDS: Record<Cue, [number, Voice][]> = {
  slap: [
    [0, noise(2400, 0.06, 0.9)],
    [0, tone(420, 170, 0.1, 0.45)],
  ],
  knock: [0, 0.17].flatMap((at) => [
    [at, noise(700, 0.05, 0.5)],
    [at, tone(310, 210, 0.1, 0.6)],
  ]),
  draw: [[0, noise(1500, 0.22, 0.3)]],
  fish: [
    [0, noise(1100, 0.5, 0.5)],
    [0.08, tone(380, 900, 0.14, 0.3)],
    [0.22, tone(500, 1200, 0.14, 0.25)],
  ],
  goats: [[0.2, bleat]],
  turn: [
    [0, tone(660, 660, 0.25, 0.2)],
    [0.11, tone(880, 880, 0.45, 0.2)],
  ],
};

const GAP_SECONDS = 0.3;

export function playSounds(audio: BaseAudioContext, cues: readonly Cue[]): void {
  cues.forEach((cue, index) => {
    for (const [at, voice] of SOUNDS[cue]) voice(audio, audio.currentTime + index * GAP_SECONDS + at);
  });
}
