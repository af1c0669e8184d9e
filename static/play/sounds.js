// Quiet sounds, made on the spot.

const TUNES = { move: [210], refusal: [130, 110], win: [523, 659, 784, 1047] };
let audio;

export function sound(name) {
  if (!document.documentElement.dataset.sounds) return;
  audio ??= new AudioContext();
  const length = name === "win" ? 0.35 : 0.07;
  TUNES[name].forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.11;
    const [note, volume] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.07, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + length);
  });
}
