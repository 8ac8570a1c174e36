// One customer's line to the desk: it gets a token, makes requests, and follows the event stream.

import {facts} from "./host.js";

const API = `${facts.root}/api/v1/conversations`;
// The desk sends something every 15 seconds, so a stream that is silent for longer has died unnoticed.
const SILENCE = 40_000;
const LONGEST_PAUSE = 15_000;

export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export class Line {
  #host; #told; #isSignedIn; #resumes; #session; #before; #opening; #stream;
  #seen = 0;
  #isClosed = false;

  /** `told` hears of each `message`, `status` and `connection`, and of a `reset` to an empty conversation. */
  constructor(host, told, {isSignedIn, kept, resumes = true}) {
    [this.#host, this.#told, this.#isSignedIn, this.#resumes, this.#session] = [host, told, isSignedIn, resumes, kept];
  }

  /** Loads the history, if there can be any. */
  async start() {
    if (this.#session || (this.#isSignedIn && this.#resumes)) await this.catchUp();
  }

  async catchUp() {
    const {messages, ...status} = await (await this.request(`messages?after=${this.#seen}`)).json();
    // Otherwise the stream has got there first, and what it said is no older.
    if (messages.filter(message => this.#take(message)).length) this.#tell("status", status);
    this.follow();
  }

  async request(path, {json, key, ...options} = {}, mayRenew = true) {
    const session = await this.#open();
    const headers = {Authorization: `Bearer ${session.token}`, ...(key && {"Idempotency-Key": key})};
    try {
      return await call(`${API}/${session.id}/${path}`, {...options, headers}, json);
    } catch (error) {
      if (error.status !== 401 || !mayRenew) throw error;
      if (this.#session === session) this.#lapse();
      return this.request(path, {json, key, ...options}, false);
    }
  }

  /** A hidden tab lets go of its stream, since a browser has few connections to share among its tabs. */
  async follow() {
    if (this.#stream || !this.#session || this.#isClosed || document.hidden) return;
    const stream = this.#stream = new AbortController();
    for (let pause = 500; !stream.signal.aborted; pause = Math.min(pause * 2, LONGEST_PAUSE)) {
      try {
        await this.#listen(stream.signal, () => { pause = 500; });
      } catch (error) {
        if (!stream.signal.aborted && pause > 500) this.#tell("connection", error);
      }
      await new Promise(resolve => setTimeout(resolve, pause * (1 + Math.random())));
    }
  }

  rest() {
    this.#stream?.abort();
    this.#stream = null;
  }

  /** Nothing more is heard or stored, but the token can still send a rating. */
  leave() {
    this.#isClosed = true;
    this.rest();
  }

  close() {
    this.leave();
    if (this.#session) this.request("token", {method: "DELETE", keepalive: true}, false).catch(() => {});
  }

  async #listen(stopped, connected) {
    const silent = new AbortController();
    const response = await this.request(`events?after=${this.#seen}`, {signal: AbortSignal.any([stopped, silent.signal])});
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    connected();
    this.#tell("connection", null);
    for (let rest = ""; ;) {
      const timer = setTimeout(() => silent.abort(), SILENCE);
      const {value, done} = await reader.read().finally(() => clearTimeout(timer));
      if (done) return;
      const blocks = (rest + value).split("\n\n");
      rest = blocks.pop();
      blocks.forEach(block => this.#hear(block));
    }
  }

  #hear(block) {
    const field = name => block.split("\n").find(line => line.startsWith(`${name}: `))?.slice(name.length + 2);
    if (field("event") === "message") this.#take(JSON.parse(field("data")));
    if (field("event") === "status") this.#tell("status", JSON.parse(field("data")));
  }

  #take(message) {
    if (message.seq <= this.#seen) return false;
    this.#seen = message.seq;
    this.#tell("message", message);
    return true;
  }

  #tell(name, value) {
    if (!this.#isClosed) this.#told[name](value);
  }

  #open() {
    return this.#session ?? (this.#opening ??= this.#begin().finally(() => { this.#opening = null; }));
  }

  async #begin() {
    const wanted = {table: facts.table, language: facts.language, resume: this.#resumes};
    if (this.#isSignedIn) wanted.user_token = await this.#host.userToken();
    if (this.#isClosed || (this.#isSignedIn && !wanted.user_token)) throw new Refusal(401, "Signed out.");
    const session = await (await call(API, {}, wanted)).json();
    if (this.#seen && session.id !== this.#before) {
      this.#seen = 0;
      this.#tell("reset");
    }
    // A signed-in customer's token is never stored, so the next person at this browser finds nothing.
    if (!this.#isSignedIn && !this.#isClosed) this.#host.keep(session);
    this.#resumes = true;
    return this.#session = session;
  }

  #lapse() {
    [this.#before, this.#session] = [this.#session.id, null];
  }
}

async function call(url, options, json) {
  const typed = json && {method: "POST", body: JSON.stringify(json), headers: {...options.headers, "Content-Type": "application/json"}};
  const response = await fetch(url, {...options, ...typed});
  if (response.ok) return response;
  const body = await response.json().catch(() => null);
  throw new Refusal(response.status, body?.error?.message ?? response.statusText);
}
