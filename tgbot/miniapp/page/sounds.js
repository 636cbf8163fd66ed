// Short sounds, made here from plain tones. Some browsers allow them only after a tap.

import { isOn } from "./memory.js";

// Each tone is its pitch in hertz, its start and length in seconds, and its loudness.
const SOUNDS = {
  turn: [[660, 0, 0.12, 0.2], [880, 0.11, 0.22, 0.2]],
  chips: [[2400, 0, 0.03, 0.06], [3100, 0.045, 0.03, 0.05], [2700, 0.1, 0.04, 0.04]],
  win: [[523, 0, 0.14, 0.16], [659, 0.1, 0.14, 0.16], [784, 0.2, 0.14, 0.16], [1047, 0.3, 0.4, 0.18]],
};

/** @type {AudioContext | undefined} */
let audio;

export function startSound() {
  wake();
  addEventListener("click", wake);
}

function wake() {
  if (!isOn("sound") || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

/** @param {keyof SOUNDS} name */
export function sound(name) {
  if (audio?.state !== "running" || !isOn("sound")) return;
  for (const [pitch, delay, length, loudness] of SOUNDS[name]) {
    const [tone, volume, start] = [audio.createOscillator(), audio.createGain(), audio.currentTime + delay];
    tone.type = "triangle";
    tone.frequency.value = pitch;
    volume.gain.setValueAtTime(loudness, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
