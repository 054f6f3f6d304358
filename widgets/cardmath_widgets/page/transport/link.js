// @ts-check
// What every transport needs: an id on each message, a timer, and a watch for silence.
// A table whose kernel has gone still looks alive, so every message waits for an answer.

/** @import { Message, Scene, Transport } from "../types.js" */

/** @param {Transport} transport @param {() => void} onSilenceChange */
export function openLink(transport, onSilenceChange) {
  const name = Math.random().toString(36).slice(2);
  let sent = 0;
  let isSilent = false;
  let isPaused = false;
  /** @type {Scene | undefined} */
  let scene;
  /** @type {number | undefined} */
  let deadline;
  /** @type {number | undefined} */
  let alarm;

  /** @param {boolean} silent */
  function report(silent) {
    if (silent === isSilent) return;
    isSilent = silent;
    onSilenceChange();
  }

  /** @param {Message} message */
  function send(message) {
    if (transport.patience && !scene?.is_early) {
      deadline ??= setTimeout(() => report(true), transport.patience);
    }
    try {
      // The id lets an activity count a message once, however often it arrives.
      transport.send({ ...message, id: `${name}-${++sent}` });
    } catch {
      report(true);
    }
  }

  // A kernel has no timer, so the page wakes it. A second view's timer does no harm.
  function setAlarm() {
    clearTimeout(alarm);
    const wait = scene?.wake_in ?? null;
    const isWorking = Object.keys(scene?.working ?? {}).length > 0;
    if (wait === null || scene?.is_early || (isPaused && !isWorking)) return;
    alarm = setTimeout(() => send({ type: "tick", is_paused: isPaused }), wait);
  }

  return {
    words: transport.words,
    send,
    isSilent: () => isSilent,
    /** @param {boolean} paused */
    pause(paused) {
      isPaused = paused;
      setAlarm();
    },
    /** @param {Scene} latest */
    follow(latest) {
      scene = latest;
      setAlarm();
    },
    heard() {
      clearTimeout(deadline);
      deadline = undefined;
      report(false);
    },
    close() {
      clearTimeout(deadline);
      clearTimeout(alarm);
    },
  };
}
