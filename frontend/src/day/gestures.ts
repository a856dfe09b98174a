/** Collects a drag or a run of arrow keys into one draft. The draft is saved when the gesture ends, if it differs. */
import type { Bar, Day, Stretch } from "../api";
import { clamp, type Handle, halves, type Reshape, same, sameBar, shifted } from "../stretches";
import { MINUTE } from "../time";

const EDGE_PX = 8;
const DEAD_ZONE_PX = 4;
const KEYS_IDLE_MS = 1500;
const STEPS: Record<string, number | undefined> = { ArrowLeft: -MINUTE, ArrowRight: MINUTE };

interface Lanes {
  day: Day;
  /** The time under a point of the screen, to the minute. */
  timeAt(x: number): number;
  reshape(reshape: Reshape): void;
  requestUpdate(): void;
}

interface Drag {
  activity: string;
  bar?: Bar;
  handle: Handle;
  x: number;
  grabbedAt: number;
}

export class Gestures {
  draft?: { bar?: Bar; to: Stretch };
  private drag?: Drag;
  private idleTimer?: number;

  constructor(private readonly lanes: Lanes) {}

  get active() {
    return !!(this.drag ?? this.draft);
  }

  /** With no bar, the drag draws a new stretch. */
  grab(event: PointerEvent, activity: string, bar?: Bar) {
    this.finish();
    const [target, x] = [event.target as HTMLElement, event.clientX];
    target.setPointerCapture(event.pointerId);
    const handle = bar ? this.handleAt(x, target.getBoundingClientRect(), bar) : "end";
    this.drag = { activity, bar, handle, x, grabbedAt: this.lanes.timeAt(x) };
  }

  move(event: PointerEvent) {
    if (this.drag && !event.buttons) this.cancel(); // the button was released outside the lanes
    if (!this.drag) return;
    const { activity, bar, handle, x, grabbedAt } = this.drag;
    const { day } = this.lanes;
    const time = this.lanes.timeAt(event.clientX);
    const [start, end] = [Math.min, Math.max].map((edge) => clamp(edge(grabbedAt, time), day.start, day.until));
    const to = bar ? shifted(bar, handle, time - grabbedAt, day) : { activity, start, end };
    // A drag that returns to within a few pixels of its start changes nothing.
    this.show(Math.abs(event.clientX - x) < DEAD_ZONE_PX ? undefined : { bar, to });
  }

  /** Returns whether the key was handled. */
  press(event: KeyboardEvent, bar: Bar): boolean {
    const { key } = event;
    const moved = this.draft && sameBar(this.draft.bar, bar) ? this.draft.to : undefined;
    if (event.ctrlKey || event.metaKey || event.altKey) return key === "z" && this.cancel();
    if (key === "Escape") return this.cancel();
    const step = bar.kind === "denial" ? undefined : STEPS[key];
    if (step) {
      this.show({ bar, to: shifted(moved ?? bar, event.shiftKey ? "end" : "whole", step, this.lanes.day) });
      this.idleTimer = window.setTimeout(() => this.finish(), KEYS_IDLE_MS);
    } else if (key === "Enter" && moved) this.finish();
    else if (key === "Delete" || key === "Backspace") this.replace(event, bar, []);
    else if (key.toLowerCase() === "s" && bar.kind !== "denial") this.replace(event, bar, halves(moved ?? bar));
    else return false;
    return true;
  }

  /** Called when a bar loses the focus. That ends a run of keys, but not a drag, which also moves the focus. */
  leave() {
    if (!this.drag) this.finish();
  }

  finish() {
    const { bar, to } = this.draft ?? {};
    this.cancel();
    if (to && to.end > to.start && !same(to, bar)) this.lanes.reshape({ bar, into: [to] });
  }

  /** Returns whether there was a draft. */
  cancel(): boolean {
    const hadDraft = !!this.draft;
    this.drag = undefined;
    if (hadDraft) this.show(undefined);
    return hadDraft;
  }

  /** A held key acts only once. */
  private replace(event: KeyboardEvent, bar: Bar, into: Stretch[]) {
    this.cancel();
    if (!event.repeat) this.lanes.reshape({ bar, into });
  }

  private show(draft: Gestures["draft"]) {
    window.clearTimeout(this.idleTimer);
    this.draft = draft;
    this.lanes.requestUpdate();
  }

  /** A bar has no handle at an edge that lies in another day. */
  private handleAt(x: number, { left, right }: DOMRect, bar: Bar): Handle {
    if (right - left < 3 * EDGE_PX) return "whole";
    if (right - x < EDGE_PX && bar.end <= this.lanes.day.end) return "end";
    return x - left < EDGE_PX && bar.start >= this.lanes.day.start ? "start" : "whole";
  }
}
