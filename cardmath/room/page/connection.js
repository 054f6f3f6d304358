// @ts-check
// The socket to the room. A press is kept until the room answers that it is saved, and is sent
// again on a new socket, even after a reload. Its id makes it count once.
import { recall, remember } from "./memory.js";

/** @import { Scene } from "../shared/types.js" */
/** @import { Scenes, Spoken } from "./types.js" */

const MOST_WAITING = 50; // the room remembers twice as many ids
const HEARTBEAT_MS = 5000;
const MOST_SILENT_BEATS = 4;
const RETRY_MS = [250, 500, 1000, 2000, 3000];

/**
 * @typedef {{ id: string, to: string, press: object }} Press
 * @typedef {object} Heard
 * @property {Spoken} [welcome]
 * @property {Scenes & { game?: Scene }} [scenes]
 * @property {string[]} [answered]
 * @property {string} [refused] the room will not have this page, and says why
 * @property {string} [warning]
 * @property {boolean} [is_queued]
 */

export class Connection {
  isOpen = false;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Press[]} */
  #waiting;
  #failures = 0;
  #silentBeats = 0;
  #isRefused = false;
  #hello;
  #listener;
  #storageKey;

  /** @param {object} hello @param {(heard: Heard) => void} listener also told of each lost socket */
  constructor(hello, listener) {
    this.#hello = JSON.stringify(hello);
    this.#listener = listener;
    this.#storageKey = `cardmath-room presses ${location.pathname} ${this.#hello}`;
    this.#waiting = JSON.parse(recall("sessionStorage", this.#storageKey) ?? "[]");
    this.#connect();
    setInterval(() => this.#beat(), HEARTBEAT_MS);
    addEventListener("online", () => this.#replaceSocket());
    // A phone that has slept may hold a socket that only looks open.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) return;
      this.#silentBeats = MOST_SILENT_BEATS - 2;
      this.#beat();
    });
  }

  /** @param {Press} press @returns {boolean} whether there was room for it */
  send(press) {
    if (this.#waiting.length >= MOST_WAITING) return false;
    this.#keep([...this.#waiting, press]);
    if (this.isOpen) this.#socket?.send(JSON.stringify(press));
    return true;
  }

  #connect() {
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    this.#socket = socket;
    socket.onopen = () => socket.send(this.#hello);
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = () => this.#replaceSocket();
  }

  #replaceSocket() {
    if (!this.#socket || this.#isRefused) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
    this.isOpen = false;
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    setTimeout(() => this.#connect(), wait * (0.5 + Math.random()));
    this.#listener({});
  }

  #beat() {
    if (!this.isOpen) return;
    if (++this.#silentBeats > MOST_SILENT_BEATS) this.#replaceSocket();
    else this.#socket?.send(JSON.stringify({ id: "heartbeat" }));
  }

  /** @param {Heard} heard */
  #hear(heard) {
    this.#silentBeats = 0;
    if (heard.welcome) {
      this.isOpen = true;
      this.#failures = 0;
      for (const press of this.#waiting) this.#socket?.send(JSON.stringify(press));
    }
    if (heard.refused) {
      this.#isRefused = true;
      this.isOpen = false;
      this.#keep([]);
    }
    if (heard.answered?.length) {
      this.#keep(this.#waiting.filter((press) => !heard.answered?.includes(press.id)));
    }
    this.#listener(heard);
  }

  /** @param {Press[]} presses */
  #keep(presses) {
    this.#waiting = presses;
    remember("sessionStorage", this.#storageKey, presses.length ? JSON.stringify(presses) : null);
  }
}
