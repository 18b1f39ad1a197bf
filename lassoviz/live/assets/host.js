// The player's host: a cache of frames, filled by a kernel, by the site's worker, or from the
// pictures stored in a page. A source of frames has:
//   send(request)  asks lassoviz/live/serving.py; the answer goes to `takeReply`, if it ever comes
//   whySilent      words for a reader who has been kept waiting
//   hearsMoves     whether it must be told where the controls are

import { SliderRow } from "./controls.js";
import { Player } from "./player.js";
import { nearestIndex } from "./positions.js";

const MOST_FRAMES = 4000;
const MOST_OPTIONS = 12; // of a menu, fetched before they are chosen
// A round trip takes 45 ms even on one machine, since Jupyter's server holds back small messages
// until the last is acknowledged. So a moving hand does not wait for one reply to send the next.
const MOST_IN_FLIGHT = 6;
const LEAST_GAP_MS = 10;
const REST_MS = 120; // the hand has come to rest after this long
const PATIENCE_MS = 1500; // after this much silence, a request is taken for lost
const MOST_PATIENCE_MS = 4000; // while the reader is waiting
const SECONDS = { hurried: 0.015, leisurely: 0.1 }; // of drawing, for one reply
const STARTING = "Starting Python, to draw this picture…";

export class Host {
  cache = new Map(); // frames, by the key of their state
  inFlight = new Map(); // requests not yet answered, by id
  displaced = new Map(); // words for each control that the stored pictures have moved
  unreported = false; // whether the source has yet to hear of the last move
  room = null; // [width, height], if that is less than the scene would like
  laidOutFor = null; // the room that the present layout was made for
  patience = PATIENCE_MS;
  askedAt = 0;
  movedAt = -Infinity;
  msPerFrame = 0;

  constructor(el, description, state, stored = null) {
    this.description = description;
    this.stored = stored;
    this.player = new Player(el, description, state, this);
    this.player.paint();
    this.fetch();
  }

  connect(source) {
    this.source = source;
    this.player.root.toggleAttribute("data-live", true);
    this.fetch();
  }

  // From now on there are only the stored pictures, for the reason given.
  doWithoutPython(why) {
    const { player } = this;
    [this.source, this.whyNoPython] = [null, why];
    this.inFlight.clear();
    if (!this.stored) return;
    player.arrange(this.description.layout);
    player.state = this.settle(player.state);
    player.refresh();
    this.fetch();
  }

  frame(state) {
    if (!this.player) return undefined;
    const stored = this.stored?.layoutId === this.player.layout.id ? this.stored : null;
    return this.cache.get(this.player.key(state)) ?? stored?.frame(state);
  }

  // The state to show for the one wanted. With no Python they may differ, and the reader is told.
  settle(wanted, inHand) {
    if (!this.whyNoPython || !this.stored) return wanted;
    const settled = this.stored.settle(wanted, inHand);
    // What was moved stays said for as long as the same control is in hand.
    if (inHand !== this.lastMoved) this.displaced.clear();
    if (this.player.key(wanted) !== this.player.key(this.player.state))
      this.displaced.delete(inHand);
    for (const row of this.player.rows) {
      const [from, to] = [wanted, settled].map((state) => row.wordsFor(state[row.name]));
      if (from !== to) this.displaced.set(row.name, `${row.control.label} to ${to}`);
    }
    const moves = [...this.displaced.values()].join(" and ");
    this.player.remark.textContent =
      moves && `${this.whyNoPython} Only some pictures are stored, and the nearest moves ${moves}.`;
    return settled;
  }

  // The stops that a key or a step may land on.
  reachable({ name, stops }) {
    return this.whyNoPython && this.stored ? this.stored.reachable(this.player.state, name) : stops;
  }

  get resizing() {
    return Boolean(this.source) && String(this.room) !== String(this.laidOutFor);
  }

  changed(name) {
    this.lastMoved = name;
    this.movedAt = performance.now();
    this.unreported = this.source?.hearsMoves;
    // Every figure on the page shares one Python, so all of them make way for the hand.
    globalThis.lassovizMovedAt = this.movedAt;
    this.onMove?.(this.player.state);
    this.fetch();
  }

  // Another view of the same output was moved.
  follow(state) {
    this.player.state = state;
    this.player.refresh();
    this.fetch();
  }

  resized(room) {
    const { width, height } = this.description.layout;
    this.room = room[0] >= width && room[1] >= height ? null : room;
    this.fetch();
  }

  // Frames that were not asked for. If their count is new, Python has moved the controls too.
  take(pushed) {
    if (pushed.count !== this.pushes) {
      Object.assign(this, { pushes: pushed.count, unreported: false });
      this.player.state = pushed.state;
    }
    this.store(pushed);
    this.player.paint();
    this.fetch();
  }

  takeReply(reply) {
    if (this.closed) return;
    const request = this.inFlight.get(reply.id);
    this.inFlight.delete(reply.id);
    this.heardAt = this.quietSince = performance.now();
    this.patience = PATIENCE_MS;
    if (request?.key === this.player.key(this.player.state) && request.reports)
      this.unreported = false;
    const layout = request && reply.layout?.id !== this.player.layout.id && reply.layout;
    if (request) this.laidOutFor = request.room;
    if (layout) this.cache.clear();
    this.store(reply, layout || this.player.layout);
    // The hand may have moved on. This frame is still newer than the one on show.
    if (layout) this.player.interim = [];
    if (reply.frames.length && (request?.urgent || layout)) this.player.queue(reply.frames[0][1]);
    if (layout) this.player.arrange(layout);
    this.player.refresh();
    this.fetch();
  }

  store({ state, name, frames, layoutId, msPerFrame }, layout = this.player.layout) {
    if (layoutId !== layout.id) return;
    if (frames.length) this.msPerFrame = msPerFrame;
    for (const [value, frame] of frames)
      this.cache.set(this.player.key({ ...state, [name]: value }), frame);
    for (const oldest of this.cache.keys()) {
      if (this.cache.size <= MOST_FRAMES) break;
      this.cache.delete(oldest);
    }
  }

  // Ask for whatever is most wanted, and look again soon unless there is nothing left to want.
  fetch() {
    if (this.closed) return;
    const now = performance.now();
    const urgent = !this.frame(this.player.state);
    this.sayIfWaiting(urgent, now);
    this.giveUpOnLost(urgent, now);
    const lastMove = globalThis.lassovizMovedAt ?? -Infinity;
    const resting = now >= lastMove + REST_MS && !this.player.playing;
    const wanted = this.source && this.nextRequest(urgent, resting, now);
    if (wanted) this.ask(wanted, urgent, now);
    const ready = resting && !urgent && !this.inFlight.size && !this.unreported;
    this.player.root.toggleAttribute("data-ready", ready);
    this.player.root.toggleAttribute("data-resizing", this.resizing);
    clearTimeout(this.later);
    if (!ready) this.later = setTimeout(() => this.fetch(), REST_MS / 2);
  }

  nextRequest(urgent, resting, now) {
    if (this.inFlight.size) return urgent && this.followUp(now);
    return this.resizing ? this.present() : this.mostWanted(urgent, resting, now);
  }

  sayIfWaiting(urgent, now) {
    this.waitingSince = urgent ? (this.waitingSince ?? now) : null;
    const stuck = urgent && now > Math.max(this.waitingSince, this.heardAt ?? 0) + PATIENCE_MS;
    const why = this.source ? stuck && this.source.whySilent : urgent && this.stored && STARTING;
    const words = (!this.player.asking && why) || "";
    if (this.player.notice.textContent !== words) this.player.notice.textContent = words;
  }

  // An interrupt or a dropped connection loses a reply. A kernel that is only busy
  // is just as silent, so each wait is longer than the last.
  giveUpOnLost(urgent, now) {
    const patience = urgent ? Math.min(this.patience, MOST_PATIENCE_MS) : this.patience;
    if (!this.inFlight.size || now < this.quietSince + patience + this.msPerFrame) return;
    this.inFlight.clear();
    this.patience = 2 * patience;
  }

  present() {
    const { name, value } = this.player.rows[0];
    return { name, values: [value], seconds: 0 };
  }

  // The present state alone, behind other requests, but no faster than Python can draw.
  followUp(now) {
    const key = this.player.key(this.player.state);
    const asked = [...this.inFlight.values()].some(
      (request) => request.urgent && request.key === key,
    );
    const due = now >= this.askedAt + Math.max(LEAST_GAP_MS, this.msPerFrame);
    return due && !asked && this.inFlight.size < MOST_IN_FLIGHT && this.present();
  }

  // The stops of the control in hand; once the hand rests, those of the others.
  mostWanted(urgent, resting, now) {
    const { rows, playing } = this.player;
    const inHand = rows.find((row) => row.name === this.lastMoved) ?? rows[0];
    const held = urgent || playing || now < this.movedAt + REST_MS;
    const seconds = resting && !urgent ? SECONDS.leisurely : SECONDS.hurried;
    const inUse = held ? [playing ?? inHand] : [];
    for (const row of resting ? new Set([inHand, ...rows]) : inUse) {
      const values = this.missing(row, resting);
      if (values.length) return { name: row.name, values, seconds };
    }
    return this.unreported && now >= this.askedAt + REST_MS && { ...this.present(), values: [] };
  }

  // The values of one control that have no frame yet, nearest first.
  missing(row, resting) {
    const { stops, value, name } = row;
    const slides = row instanceof SliderRow;
    const here = slides ? nearestIndex(stops, value) : stops.indexOf(value);
    const others = slides || resting ? [...stops.keys()] : [];
    others.sort((a, b) => Math.abs(a - here) - Math.abs(b - here));
    const near = others.slice(0, slides ? MOST_FRAMES / 8 : MOST_OPTIONS).map((i) => stops[i]);
    return [...new Set([value, ...near])].filter(
      (at) => !this.frame({ ...this.player.state, [name]: at }),
    );
  }

  ask(wanted, urgent, now) {
    const id = Math.random();
    const { state, layout } = this.player;
    const { room, unreported: reports } = this;
    if (!this.inFlight.size) this.quietSince = now;
    this.inFlight.set(id, { key: this.player.key(state), urgent, room, reports });
    this.askedAt = now;
    const movedSince = reports ? this.pushes : null;
    this.source.send({ ...wanted, id, state, room, layoutId: layout.id, movedSince });
  }

  close() {
    this.closed = true;
    clearTimeout(this.later);
    this.player.destroy();
  }
}
